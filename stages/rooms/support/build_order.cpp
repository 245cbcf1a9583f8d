#include "rooms/support/build_order.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <variant>

#include "rooms/support/embedding.hpp"

namespace mapstage::stages::rooms {
namespace {

/// A room of the largest knot, if there is one, since only the first knot may choose freely which
/// of its faces is the outside.
int first_room(const RoomGraph& plan) {
  const SearchTree tree(plan.links, plan.start);
  if (const auto lost = std::ranges::find(tree.depth, -1); lost != tree.depth.end()) {
    throw ConfigError(fmt::format("no links lead from {} to {}: add one", plan.label(plan.start),
                                  plan.label(int(lost - tree.depth.begin()))));
  }
  const Blocks blocks(plan.links, tree);
  std::vector<int> sizes(blocks.entrance.size());
  int first = plan.start;
  int largest = 1;
  for (const int room : std::span(tree.order).subspan(1)) {
    if (++sizes[blocks.home[room]] <= largest) continue;
    ++largest;
    first = room;
  }
  return first;
}

class Planner {
 public:
  Planner(const RoomGraph& plan, Random& random, BuildOrder& order)
      : plan_(plan),
        random_(random),
        order_(order),
        tree_(plan.links, first_room(plan)),
        blocks_(plan.links, tree_),
        members_(blocks_.entrance.size()),
        weights_(blocks_.entrance.size()),
        hanging_(plan.rooms.size()),
        burden_(plan.rooms.size()) {
    for (std::size_t block = 0; block < members_.size(); ++block) {
      members_[block].push_back(blocks_.entrance[block]);
      hanging_[blocks_.entrance[block]].push_back(int(block));
    }
    for (std::size_t i = tree_.order.size() - 1; i > 0; --i) {
      const int room = tree_.order[i];
      const int block = blocks_.home[room];
      members_[block].push_back(room);
      weights_[block] += 1 + burden_[room];
      burden_[blocks_.entrance[block]] += 1 + burden_[room];
    }
    for (const int room : std::span(tree_.order).subspan(1))
      order.behind[room] = weights_[blocks_.home[room]];
  }

  void run() {
    // What is still to do, last first. A block gives way to its steps and the blocks on it.
    std::vector<Task> stack;
    const int root = tree_.order[0];
    tasks_.emplace_back(Step{.to = root});
    const auto largest = std::ranges::max_element(
        hanging_[root], {}, [&](int block) { return members_[block].size(); });
    if (largest != hanging_[root].end() && members_[*largest].size() > 2) {
      const int block = *largest;
      hanging_[root].erase(largest);
      add_knot(block, true);
    } else {
      add_blocks(hanging_[root]);
    }
    while (true) {
      stack.insert(stack.end(), tasks_.rbegin(), tasks_.rend());
      tasks_.clear();
      if (stack.empty()) return;
      const Task task = std::move(stack.back());
      stack.pop_back();
      if (const Step* step = std::get_if<Step>(&task)) {
        order_.steps.push_back(*step);
      } else {
        const int block = std::get<int>(task);
        members_[block].size() == 2 ? add_link(block) : add_knot(block, false);
      }
    }
  }

 private:
  /// A step, or a block to be broken into steps.
  using Task = std::variant<Step, int>;

  void add_blocks(std::vector<int> blocks) {
    std::ranges::sort(blocks, {}, [&](int block) { return std::pair(weights_[block], block); });
    tasks_.insert(tasks_.end(), blocks.begin(), blocks.end());
  }

  void add_link(int block) {
    const int from = members_[block][0];
    const int to = members_[block][1];
    order_.around[from].push_back(to);
    order_.around[to].push_back(from);
    tasks_.emplace_back(Step{from, to});
    add_blocks(hanging_[to]);
  }

  /// The outside is the face with the most rooms on it and behind it. A knot that is entered from
  /// elsewhere must have its entrance there.
  int outer_face(const Embedding& knot, bool is_first) const {
    int best = -1;
    int most = 0;
    for (int face = 0; face < std::ssize(knot.faces); ++face) {
      int weight = 0;
      for (const int room : knot.faces[face])
        weight += 1 + (room == knot.rooms[0] ? 0 : burden_[room]);
      if (weight <= most || (!is_first && std::ranges::count(knot.faces[face], knot.rooms[0]) == 0))
        continue;
      most = weight;
      best = face;
    }
    return best;
  }

  void add_knot(int block, bool is_first) {
    std::ranges::stable_sort(std::span(members_[block]).subspan(1), {},
                             [&](int room) { return -burden_[room]; });
    const Embedding knot(plan_, members_[block], random_.chance(0.5));
    const int outer = outer_face(knot, is_first);
    const std::vector<Ear> ears = ears_of(knot, outer);
    // What hangs on a room goes in the last of its faces, and is built before that closes.
    std::map<int, int> last_face;
    for (const Ear& ear : ears) {
      for (const int room : knot.faces[ear.face]) last_face[room] = ear.face;
    }
    for (const int room : knot.faces[outer]) last_face[room] = outer;
    const auto add_hanging = [&](int face) {
      std::vector<int> blocks;
      for (const int room : knot.faces[face]) {
        if (last_face[room] == face && (is_first || room != knot.rooms[0]))
          blocks.insert(blocks.end(), hanging_[room].begin(), hanging_[room].end());
      }
      add_blocks(std::move(blocks));
    };

    for (const int room : knot.rooms) {
      const std::vector<int> links = knot.around_from(room, last_face[room]);
      order_.around[room].insert(order_.around[room].end(), links.begin(), links.end());
      order_.on_loop[room] = true;
    }
    for (const auto& [face, way] : ears) {
      add_hanging(face);
      const int count = int(way.size()) - 2;
      for (int i = 1; i <= count; ++i)
        tasks_.emplace_back(
            Step{way[i - 1], way[i], way[i + 1], {way.back(), way[count]}, i, count - i});
      tasks_.emplace_back(Step{.from = way[count], .to = way.back(), .face = knot.faces[face]});
    }
    add_hanging(outer);
  }

  const RoomGraph& plan_;
  Random& random_;
  BuildOrder& order_;
  const SearchTree tree_;
  const Blocks blocks_;
  /// For each block, its rooms with the entrance first, and how many rooms lie in it or behind it.
  std::vector<std::vector<int>> members_;
  std::vector<int> weights_;
  /// For each room, the blocks whose entrance it is, and the sum of their weights.
  std::vector<std::vector<int>> hanging_;
  std::vector<int> burden_;
  std::vector<Task> tasks_;
};

}  // namespace

BuildOrder::BuildOrder(const RoomGraph& plan, Random& random)
    : around(plan.rooms.size()), on_loop(plan.rooms.size()), behind(plan.rooms.size()) {
  Planner(plan, random, *this).run();
  int later = plan.size();
  for (Step& step : steps) step.later = later -= int(step.face.empty());
}

}  // namespace mapstage::stages::rooms
