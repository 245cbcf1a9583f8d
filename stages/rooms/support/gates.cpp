// A gate is a cut of the graph by itself, so no loop leads round it, whichever others are open. Its
// key lies in what the gate before it opens, so the keys are needed in turn.
#include "rooms/support/gates.hpp"

#include <algorithm>

namespace mapstage::stages::rooms {
namespace {

class GateChooser {
 public:
  GateChooser(const Zones& zones, std::span<const int> rooms, std::vector<bool> lockable, int start)
      : graph_(zones.graph()),
        tree_(graph_, start),
        blocks_(graph_, tree_),
        lockable_(std::move(lockable)),
        is_room_(graph_.size()),
        rooms_behind_(graph_.size()) {
    for (const int room : rooms) is_room_[room] = true;
    for (std::size_t i = tree_.order.size(); i-- > 0;) {
      const int node = tree_.order[i];
      rooms_behind_[node] += int(is_room_[node]);
      if (i > 0) rooms_behind_[guard_of(node)] += rooms_behind_[node];
    }
  }

  int deepest_room() const {
    int deepest = tree_.order[0];
    for (const int node : tree_.order) deepest = is_room_[node] ? node : deepest;
    return deepest;
  }
  bool lies_ahead(int node) const { return tree_.depth[node] > 0; }

  /// The goal, then rooms on every way to it that share the rooms out evenly, then any others.
  void lock(int goal, int count, Random& random) {
    if (count > 0) try_lock(goal);
    std::vector<int> guards;
    for (int node = goal; lies_ahead(node); node = guard_of(node)) guards.push_back(node);
    const int total = rooms_behind_[tree_.order[0]];
    const int last = rooms_behind_[goal];
    for (int share = 1; share < count; ++share) {
      const int wanted = last + (total - last) * share / count;
      std::ranges::stable_sort(guards, {},
                               [&](int node) { return std::abs(rooms_behind_[node] - wanted); });
      for (auto node = guards.begin(); node != guards.end() && !try_lock(*node);) ++node;
    }
    std::vector<int> others = tree_.order;
    random.shuffle(others);
    std::ranges::stable_sort(others, {}, [&](int node) { return front_doors(node).size(); });
    for (const int node : others) {
      if (std::ssize(gates_) < count) try_lock(node);
    }
  }

  /// Plays the level: the goal's gate is opened only when no other is at hand.
  std::vector<Gate> in_order(int goal, Random& random) {
    const SearchTree off_path(graph_, tree_.path_from(goal));
    std::vector<bool> shut(graph_.size());
    for (const Gate& gate : gates_) {
      for (const int doorway : gate.doorways) shut[doorway] = true;
    }
    std::vector<bool> reached(graph_.size());
    std::vector<int> places;
    std::vector<int> opened{tree_.order[0]};
    std::vector<Gate> ordered;
    while (!gates_.empty()) {
      spread(opened, shut, reached);
      std::erase_if(opened, [&](int node) { return !is_room_[node]; });
      random.shuffle(opened);
      std::ranges::stable_sort(opened, {}, [&](int node) { return -off_path.depth[node]; });
      places.insert(places.begin(), opened.begin(), opened.end());
      const std::size_t new_places = opened.size();

      const auto is_reached = [&](int node) { return bool(reached[node]); };
      const auto is_at_hand = [&](int doorway) {
        return std::ranges::any_of(graph_[doorway], is_reached);
      };
      auto gate = gates_.end() - 1;
      while (std::ranges::none_of(gate->doorways, is_at_hand)) --gate;
      opened.clear();
      for (const int doorway : gate->doorways) {
        shut[doorway] = false;
        if (is_at_hand(doorway)) opened.push_back(doorway);
      }
      ordered.push_back({gate->doorways, places, new_places});
      gates_.erase(gate);
    }
    return ordered;
  }

 private:
  /// The nearest node that every way from the start passes.
  int guard_of(int node) const { return blocks_.entrance[blocks_.home[node]]; }

  std::vector<int> front_doors(int room) const {
    std::vector<int> doorways;
    if (!is_room_[room] || !lies_ahead(room)) return doorways;
    for (const int doorway : graph_[room]) {
      if (blocks_.between(room, doorway) == blocks_.home[room]) doorways.push_back(doorway);
    }
    return doorways;
  }

  bool try_lock(int room) {
    const std::vector<int> doorways = front_doors(room);
    const auto is_lockable = [&](int doorway) { return bool(lockable_[doorway]); };
    if (doorways.empty() || !std::ranges::all_of(doorways, is_lockable)) return false;
    for (const int doorway : doorways) lockable_[doorway] = false;
    gates_.push_back({doorways});
    return true;
  }

  /// Adds to `nodes` all that can be reached from them, and was not before.
  void spread(std::vector<int>& nodes, const std::vector<bool>& shut,
              std::vector<bool>& reached) const {
    for (const int node : nodes) reached[node] = true;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      for (const int other : graph_[nodes[i]]) {
        if (reached[other] || shut[other]) continue;
        reached[other] = true;
        nodes.push_back(other);
      }
    }
  }

  const Adjacency& graph_;
  const SearchTree tree_;
  const Blocks blocks_;
  std::vector<bool> lockable_;
  std::vector<bool> is_room_;
  /// For each node, the rooms that cannot be reached without it, itself included.
  std::vector<int> rooms_behind_;
  std::vector<Gate> gates_;
};

}  // namespace

std::vector<Gate> choose_gates(const Zones& zones, std::span<const int> rooms,
                               const std::vector<bool>& lockable, int start, int goal, int count,
                               Random& random) {
  GateChooser chooser(zones, rooms, lockable, start);
  if (goal < 0 || !chooser.lies_ahead(goal)) goal = chooser.deepest_room();
  chooser.lock(goal, count, random);
  return chooser.in_order(goal, random);
}

}  // namespace mapstage::stages::rooms
