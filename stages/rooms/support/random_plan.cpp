// A loop is a chain of new rooms beside some links that are on no loop yet, or beside any one link.
// That keeps the plan planar. The chain is the longer way, so no room's depth changes.
#include "rooms/support/random_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace mapstage::stages::rooms {
namespace {

constexpr int max_attempts = 300;
/// Rooms get more links than this only if there is no other way.
constexpr int usual_links = 4;

/// One attempt. Each of its parts returns false, after it has set `obstacle`, if it cannot go on.
class Attempt {
 public:
  /// Without `branching`, rooms that no rule asks for go on the main path.
  Attempt(const PlanRules& rules, std::span<const TemplateSpec> specs, Random& random,
          bool branching)
      : rules_(rules), random_(random), casting_(specs), branching_(branching) {}

  bool run() { return count() && add_main_path() && add_loops() && add_branches() && add_roles(); }

  RoomGraph plan;
  std::string obstacle;

 private:
  struct Room {
    int depth = 0;
    /// The links that it was cast for.
    int links = 0;
    bool is_main = false;
    bool is_dead_end = false;
    /// Whether it may get more links.
    bool is_open = true;
    /// The room before it, as long as their link is on no loop.
    int parent = -1;
  };

  bool refuse(std::string why) {
    obstacle = std::move(why);
    return false;
  }

  bool count() {
    const int total = rules_.rooms.draw(random_);
    loops_ = rules_.loops.draw(random_);
    int dead_ends = 0;
    for (const RoleRule& rule : rules_.special) {
      wanted_.push_back(rule.count.draw(random_));
      if (rule.spot == Spot::dead_end) dead_ends += wanted_.back();
    }
    branches_ = rules_.branches ? rules_.branches->draw(random_) : dead_ends;
    const int shortest =
        loops_ > 0 ? 2 + std::max(1, int(rules_.finish.size())) : 1 + int(rules_.finish.size());
    const int usual = branching_ ? total * 2 / 5 + random_.between(0, 1) : total;
    main_ = rules_.main_path ? rules_.main_path->draw(random_)
                             : std::max(shortest, std::min(usual, total - loops_ - branches_));
    if (!rules_.main_path && branches_ + loops_ == 0 && rules_.branches)
      main_ = std::max(main_, total);
    spare_ = total - main_;
    if (!rules_.branches && branching_)
      branches_ = std::max(branches_, (spare_ - 2 * loops_ + 1) / 2);
    if (!rules_.branches && branches_ + loops_ == 0 && spare_ > 0) branches_ = 1;
    if (main_ < shortest) {
      return refuse(
          fmt::format("the start, the finish and any loop need a main path of {} rooms: "
                      "raise main_path",
                      shortest));
    }
    if (dead_ends > branches_)
      return refuse(fmt::format("special needs {} dead ends: raise branches", dead_ends));
    if (spare_ < loops_ + branches_) {
      return refuse(
          fmt::format("a main path of {} rooms, {} loops and {} branches need at least {} "
                      "rooms: raise rooms, or lower one of those",
                      main_, loops_, branches_, main_ + loops_ + branches_));
    }
    if (spare_ > 0 && loops_ + branches_ == 0)
      return refuse("with no branch and no loop, main_path must be as high as rooms");
    return true;
  }

  bool suits(const RoleRule& rule, int room) const {
    const Room& it = rooms_[room];
    const std::array places{true, it.is_dead_end, it.is_main, !it.is_main};
    return plan.rooms[room].role == plain_role && it.depth >= rule.min_depth &&
           it.depth <= rule.max_depth && places[std::size_t(rule.spot)];
  }

  bool give_role(std::size_t rule, int room, int links) {
    const RoleRule& special = rules_.special[rule];
    if (wanted_[rule] == 0 || !suits(special, room) || !casting_.cast(room, special.role, links))
      return false;
    plan.rooms[room].role = special.role;
    --wanted_[rule];
    return true;
  }

  /// If no plain template will do, one of a special role may.
  bool cast(int room, int links) {
    bool done = casting_.cast(room, plan.rooms[room].role, links);
    for (std::size_t rule = 0; rule < wanted_.size() && !done; ++rule)
      done = give_role(rule, room, links);
    if (done) rooms_[room].links = links;
    return done;
  }

  bool add_room(int after, std::string_view role, Room room) {
    const int number = plan.add({std::string(role)});
    rooms_.push_back(room);
    if (after >= 0) plan.link(after, number);
    return cast(number, room.links) ||
           refuse(fmt::format("a room cannot be built: {}",
                              casting_.obstacle(plan.rooms[number].role, room.links)));
  }

  bool add_main_path() {
    const int plain_end = main_ - int(rules_.finish.size());
    plan.goal = main_ - 1;
    for (int i = 0; i < main_; ++i) {
      std::string_view role = i == 0 ? start_role : plain_role;
      if (i >= plain_end) role = rules_.finish[i - plain_end];
      const int links = int(i > 0) + int(i < main_ - 1);
      const bool is_open = i < plain_end && (i < plan.goal || i == 0);
      if (!add_room(i - 1, role, {i, links, true, false, is_open, i - 1})) return false;
    }
    return true;
  }

  bool widen(int room, int most) {
    return rooms_[room].is_open && rooms_[room].links < most && cast(room, rooms_[room].links + 1);
  }

  /// Tries the rooms in random order, with a limit on their links that rises, until one is taken.
  template <class Accept>
  bool pick(Accept accept) {
    std::vector<int> order(rooms_.size());
    std::iota(order.begin(), order.end(), 0);
    for (const int most :
         {usual_links - random_.between(0, 1), usual_links, usual_links + 1, INT32_MAX}) {
      for (std::size_t i = 0; i < order.size(); ++i) {
        std::swap(order[i], order[i + random_.below(order.size() - i)]);
        if (accept(order[i], most)) return true;
      }
    }
    return false;
  }

  bool add_loops() {
    std::set<std::pair<int, int>> shared;
    for (int left = loops_; left > 0; --left) {
      const int room_for = spare_ - branches_ - (left - 1);
      const bool takes_all = branches_ == 0;
      const int length =
          takes_all ? spare_ / left : std::min(random_.between(2, 3), std::max(1, room_for / left));
      int near = 0;
      int far = 0;
      const bool found = pick([&](int room, int most) {
        near = far = room;
        for (int span = random_.between(1, std::min(length, 3));
             span > 0 && rooms_[near].parent >= 0; --span)
          near = rooms_[near].parent;
        // A link is on two loops only as a last resort, and never on more.
        if (near == far && most > usual_links)
          near = plan.links[far][random_.below(plan.links[far].size())];
        if (shared.contains(std::minmax(near, far))) return false;
        if (near == far || !rooms_[near].is_open || !widen(far, most)) return false;
        if (widen(near, most)) return true;
        cast(far, rooms_[far].links - 1);
        return false;
      });
      if (!found) return refuse(no_door("loop"));
      if (rooms_[far].parent < 0) shared.insert(std::minmax(near, far));
      for (int room = far; room != near && room >= 0;)
        room = std::exchange(rooms_[room].parent, -1);
      for (int i = 1, last = near; i <= length; ++i, last = plan.size() - 1) {
        const int depth = std::min(rooms_[near].depth + i, rooms_[far].depth + length + 1 - i);
        if (!add_room(last, plain_role, {.depth = depth, .links = 2})) return false;
      }
      plan.link(plan.size() - 1, far);
      spare_ -= length;
    }
    return true;
  }

  bool add_branches() {
    // Doors are found for half of those that are left at a time, so that later ones can fork.
    for (int left = branches_; left > 0;) {
      std::vector<int> forks;
      const auto opens = [&](int room, int most) {
        return widen(room, most) && (forks.push_back(room), true);
      };
      while (std::ssize(forks) < (left + 1) / 2 && pick(opens)) continue;
      if (std::ssize(forks) < (left + 1) / 2 && !rules_.branches) left = int(forks.size());
      if (forks.empty()) return refuse(no_door("branch"));
      for (int last : forks) {
        const int longest = std::min(spare_ - left + 1, 2 * spare_ / left - 1);
        const int length = --left == 0 ? spare_ : random_.between(1, longest);
        for (int i = 1; i <= length; ++i, last = plan.size() - 1) {
          const bool ends = i == length;
          if (!add_room(last, plain_role,
                        {rooms_[last].depth + 1, ends ? 1 : 2, false, ends, !ends}))
            return false;
        }
        spare_ -= length;
      }
    }
    return true;
  }

  static std::string no_door(std::string_view what) {
    return fmt::format(
        "no room has a door left for another {}: add templates with three or more "
        "doors, raise their limits, or ask for fewer",
        what);
  }

  bool add_roles() {
    // Dead ends are the scarcest.
    for (const bool dead_ends : {true, false}) {
      for (std::size_t rule = 0; rule < wanted_.size(); ++rule) {
        if ((rules_.special[rule].spot == Spot::dead_end) != dead_ends) continue;
        const auto takes = [&](int room, int /*most*/) {
          return give_role(rule, room, rooms_[room].links);
        };
        while (wanted_[rule] > 0 && pick(takes)) continue;
        if (wanted_[rule] > 0) return refuse(unmet(rules_.special[rule]));
      }
    }
    return true;
  }

  std::string unmet(const RoleRule& rule) {
    int fewest = INT32_MAX;
    for (int room = 0; room < plan.size(); ++room) {
      if (suits(rule, room)) fewest = std::min(fewest, rooms_[room].links);
    }
    if (fewest < INT32_MAX)
      return fmt::format("a room cannot be built: {}", casting_.obstacle(rule.role, fewest));
    return fmt::format(
        "too few rooms have the depth and the place that the role {} asks for: "
        "loosen its rule, or raise rooms",
        rule.role);
  }

  const PlanRules& rules_;
  Random& random_;
  Casting casting_;
  const bool branching_;
  std::vector<Room> rooms_;
  int main_ = 0;
  int loops_ = 0;
  int branches_ = 0;
  /// The rooms that are still to be added.
  int spare_ = 0;
  /// For each rule, how many rooms still need its role.
  std::vector<int> wanted_;
};

}  // namespace

RoomGraph random_plan(const PlanRules& rules, std::span<const TemplateSpec> specs, Random& random) {
  std::map<std::string, int> obstacles;
  for (int i = 0; i < max_attempts; ++i) {
    Attempt attempt(rules, specs, random, i % 4 != 3);
    if (attempt.run()) return std::move(attempt.plan);
    ++obstacles[attempt.obstacle];
  }
  throw ConfigError(
      std::ranges::max_element(obstacles, {}, [](const auto& each) { return each.second; })->first);
}

}  // namespace mapstage::stages::rooms
