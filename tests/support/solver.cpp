#include "support/solver.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace mapstage::test {
namespace {

/// Writes `label` on the unlabelled cells that can be reached from `start`, and returns them.
std::vector<Cell> spread(Field& labels, int label, Cell start,
                         const std::function<bool(Cell)>& open) {
  std::vector<Cell> cells{start};
  labels.set(start, label);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const Cell next : neighbours(cells[i])) {
      if (labels.get(next) != 0 || !open(next)) continue;
      labels.set(next, label);
      cells.push_back(next);
    }
  }
  return cells;
}

class Player {
 public:
  Player(const MapContext& map, const LockLayers& names)
      : locks(map.get<Points>(names.locks)),
        keys(map.get<Points>(names.keys)),
        walkable(*map.mask(Role::walkable)),
        start_(map.get<Points>(names.start).at(0).cell) {}

  /// 1 on the cells within reach while the locks that pass `is_shut` are.
  Field reach(const std::function<bool(const std::string&)>& is_shut) const {
    Field cells(walkable.bounds());
    for (const Point& lock : locks) {
      if (is_shut(property(lock.properties, "key"))) cells.set(lock.cell, -1);
    }
    spread(cells, 1, start_, [&](Cell cell) { return walkable.test(cell); });
    return cells;
  }

  std::vector<std::string> collect() const {
    std::vector<std::string> held;
    const auto lacks = [&](const std::string& key) { return std::ranges::count(held, key) == 0; };
    while (true) {
      const Field cells = reach(lacks);
      const auto found = std::ranges::find_if(keys, [&](const Point& key) {
        return cells.get(key.cell) == 1 && lacks(property(key.properties, "key"));
      });
      if (found == keys.end()) return held;
      held.push_back(property(found->properties, "key"));
    }
  }

  const Points& locks;
  const Points& keys;
  const Mask& walkable;

 private:
  Cell start_;
};

}  // namespace

std::string property(const Properties& properties, std::string_view name) {
  const auto entry = std::ranges::find(properties, name, &Entry::name);
  return entry == properties.end() ? "" : entry->value.text();
}

std::string lock_fault(const MapContext& map, const LockLayers& names) {
  const Player player(map, names);
  if (player.collect().size() != player.keys.size())
    return "a key cannot be reached before its lock";
  const Field all = player.reach([](const std::string&) { return false; });
  std::size_t paired = 0;
  for (const Point& key : player.keys) {
    const std::string name = property(key.properties, "key");
    const Field outside = player.reach([&](const std::string& other) { return other == name; });
    const std::size_t before = paired;
    for (const Point& lock : player.locks) {
      if (property(lock.properties, "key") != name) continue;
      ++paired;
      if (all.get(lock.cell) != 1) return "the lock " + name + " cannot be reached";
      const auto is_shut_off = [&](Cell cell) {
        return all.get(cell) == 1 && outside.get(cell) == 0;
      };
      // One cell of a wide door may face a wall.
      Field seen(all.bounds());
      const auto door =
          spread(seen, 1, lock.cell, [&](Cell cell) { return outside.get(cell) < 0; });
      if (std::ranges::none_of(
              door, [&](Cell cell) { return std::ranges::any_of(neighbours(cell), is_shut_off); }))
        return "the lock " + name + " shuts nothing off";
    }
    if (paired == before) return "the key " + name + " has no lock";
  }
  return paired == player.locks.size() ? "" : "a lock has no key";
}

std::vector<std::string> keys_in_turn(const MapContext& map) { return Player(map, {}).collect(); }

std::multiset<std::pair<int, int>> walkable_links(const MapContext& map) {
  const Mask& walkable = *map.mask(Role::walkable);
  Field doors(walkable.bounds());
  for (const Point& door : map.get<Points>("doors")) doors.set(door.cell, 1);
  // A room is the largest piece of ground in its rectangle, with all that it leads to but by a
  // door.
  Field pieces(walkable.bounds());
  std::map<int, int> room_of;
  int count = 0;
  for (const Region& room : map.get<Regions>("rooms")) {
    std::map<int, int> sizes;
    for (int i = 0; i < room.rect.area(); ++i) {
      const Cell cell{room.rect.x + i % room.rect.width, room.rect.y + i / room.rect.width};
      const auto open = [&](Cell other) { return walkable.test(other) && doors.get(other) == 0; };
      if (!open(cell)) continue;
      if (pieces.get(cell) == 0) spread(pieces, ++count, cell, open);
      ++sizes[pieces.get(cell)];
    }
    const auto largest =
        std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; });
    // Two rooms that run into each other come out as a link that no plan has.
    if (!room_of.emplace(largest->first, std::stoi(property(room.properties, "id"))).second)
      return {{-1, -1}};
  }

  std::multiset<std::pair<int, int>> links;
  Field seen(walkable.bounds());
  const auto is_between = [&](Cell cell) {
    return walkable.test(cell) && !room_of.contains(pieces.get(cell));
  };
  for (const Point& door : map.get<Points>("doors")) {
    if (seen.get(door.cell) != 0) continue;
    std::set<int> rooms;
    for (const Cell cell : spread(seen, 1, door.cell, is_between)) {
      for (const Cell next : neighbours(cell)) {
        if (room_of.contains(pieces.get(next))) rooms.insert(room_of[pieces.get(next)]);
      }
    }
    if (rooms.size() < 2) links.emplace(-1, -1);
    for (const int low : rooms) {
      for (const int high : rooms) {
        if (low < high) links.emplace(low, high);
      }
    }
  }
  return links;
}

}  // namespace mapstage::test
