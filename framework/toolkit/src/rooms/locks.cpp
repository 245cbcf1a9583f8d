#include "mapstage/locks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "mapstage/roles.hpp"
#include "mapstage/rooms.hpp"
#include "mapstage/walks.hpp"

namespace mapstage {
namespace {

/// The runs from the first one that ends after `cell`, row by row.
std::span<const Pieces::Run> runs_from(const Pieces& pieces, Cell cell) {
  return {std::ranges::partition_point(pieces.runs,
                                       [&](const Pieces::Run& run) {
                                         return std::pair(run.first.y, run.first.x + run.length) <=
                                                std::pair(cell.y, cell.x);
                                       }),
          pieces.runs.end()};
}

int piece_at(const Pieces& pieces, Cell cell) {
  const auto runs = runs_from(pieces, cell);
  return !runs.empty() && runs[0].rect().contains(cell) ? int(runs[0].piece) : -1;
}

/// The zones of a map with locks, and what opens each doorway.
class Vault {
 public:
  Vault(const MapContext& map, LockSlots slots)
      : locks_(std::get<Points>(map.layers()[slots.locks].data)),
        keys_(std::get<Points>(map.layers()[slots.keys].data)),
        zones_(*map.mask(Role::walkable), cells_of(map, map.layers()[slots.locks])),
        start_(zones_.at(std::get<Points>(map.layers()[slots.start].data).at(0).cell)),
        needs_(zones_.graph().size()) {
    for (const Point& lock : locks_) {
      if (const int node = zones_.at(lock.cell); node >= 0) needs_[node] = key_of(lock);
    }
  }

  std::optional<Violation> fault() const {
    std::set<std::string> held;
    std::vector<bool> open;
    for (std::size_t before = SIZE_MAX; held.size() != before;) {
      before = held.size();
      open = reached([&](const std::string& key) { return held.contains(key); });
      for (const Point& key : keys_) {
        if (is_in(open, key.cell)) held.insert(key_of(key));
      }
    }
    std::map<std::string, std::vector<bool>> without;
    for (const Point& lock : locks_) {
      const std::string key = key_of(lock);
      if (!held.contains(key))
        return Violation{lock.cell,
                         fmt::format("the key {} cannot be reached before its lock", key)};
      if (!is_in(open, lock.cell))
        return Violation{lock.cell, fmt::format("the lock {} cannot be reached", key)};
      std::vector<bool>& outside = without[key];
      if (outside.empty())
        outside = reached([&](const std::string& other) { return other != key; });
      const auto is_outside = [&](int zone) { return bool(outside[zone]); };
      if (std::ranges::all_of(zones_.graph()[zones_.at(lock.cell)], is_outside)) {
        return Violation{lock.cell, fmt::format("a way leads round the lock {}: put the stage that "
                                                "opens it before locks",
                                                key)};
      }
    }
    return std::nullopt;
  }

 private:
  bool is_in(const std::vector<bool>& nodes, Cell cell) const {
    const int node = zones_.at(cell);
    return node >= 0 && nodes[node];
  }

  template <class Has>
  std::vector<bool> reached(Has has) const {
    std::vector<bool> nodes(needs_.size());
    if (start_ < 0) return nodes;
    Adjacency graph = zones_.graph();
    for (std::size_t node = 0; node < graph.size(); ++node) {
      if (zones_.is_doorway(int(node)) && !has(needs_[node])) graph[node].clear();
    }
    for (const int node : SearchTree(graph, start_).order) nodes[node] = true;
    return nodes;
  }

  const Points& locks_;
  const Points& keys_;
  Zones zones_;
  int start_;
  std::vector<std::string> needs_;
};

}  // namespace

Zones::Zones(const Mask& walkable, const Mask& doors)
    : ground_(Mask(walkable) -= doors),
      doorways_(Mask(walkable) &= doors),
      graph_(ground_.count() + doorways_.count()) {
  for (const Pieces::Run& run : doorways_.runs) {
    const int doorway = int(ground_.count() + run.piece);
    for (int i = 0; i < run.length; ++i) {
      for (const Cell beside : neighbours(run.first + Cell{i, 0})) {
        const int zone = walkable.test(beside) ? piece_at(ground_, beside) : -1;
        if (zone < 0 || std::ranges::count(graph_[doorway], zone) > 0) continue;
        graph_[doorway].push_back(zone);
        graph_[zone].push_back(doorway);
      }
    }
  }
}

int Zones::at(Cell cell) const {
  const int doorway = piece_at(doorways_, cell);
  return doorway < 0 ? piece_at(ground_, cell) : int(ground_.count()) + doorway;
}

std::vector<Cell> Zones::cells_of(int doorway) const {
  std::vector<Cell> cells;
  for (const Pieces::Run& run : doorways_.runs) {
    if (int(ground_.count() + run.piece) != doorway) continue;
    for (int i = 0; i < run.length; ++i) cells.push_back(run.first + Cell{i, 0});
  }
  return cells;
}

int Zones::largest_in(Rect rect) const {
  rect = rect.clipped(ground_.bounds);
  std::map<int, std::int64_t> counts{{-1, 0}};
  for (int y = rect.y; y < rect.bottom(); ++y) {
    for (const Pieces::Run& run : runs_from(ground_, {rect.x, y})) {
      if (run.first.y != y || run.first.x >= rect.right()) break;
      counts[int(run.piece)] += run.rect().clipped(rect).area();
    }
  }
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
      ->first;
}

std::string key_of(const Point& point) { return property_of(point.properties, "key").text(); }

Promise sound_locks(LockSlots slots) {
  const auto check = [slots](const MapContext& map) { return Vault(map, slots).fault(); };
  return {sound_locks_name, {Role::walkable, Role::spawn}, check, {}, int(slots.locks)};
}

std::optional<Reads<Points>> promised_locks(Declaration& declare) {
  const Promise* promise = declare.promised(sound_locks_name);
  if (!promise) return std::nullopt;
  declare.use_slot(std::size_t(promise->value), Access::reads_if_present);
  return Reads<Points>{std::size_t(promise->value)};
}

void refuse_after_locks(Declaration& declare) {
  if (declare.ok() && declare.promised(sound_locks_name))
    declare.reject("",
                   "move this stage before locks: it could open a way round one, or wall a key in");
}

LockedCells::LockedCells(const Run& run, const std::optional<Reads<Points>>& locks) {
  if (!locks) return;
  walkable_ = run.map().mask(Role::walkable);
  approaches_.reset(run.frame().bounds);
  for (const Point& lock : run.whole()[*locks]) {
    const Cell cell = lock.cell - run.plot().origin;
    if (walkable_->test(cell)) cells_.push_back(cell);
    approaches_.fill({cell.x - 1, cell.y, 3, 1});
    approaches_.fill({cell.x, cell.y - 1, 1, 3});
  }
}

void LockedCells::keep_apart(Mask& opened) const {
  if (!walkable_) return;
  opened -= approaches_;
  // Each zone grows into the cells, until it would touch another.
  Field owners(opened.bounds());
  Mask ground;
  while_shut([&] { ground = *walkable_; });
  for (const Pieces::Run& row : Pieces(ground).runs) {
    for (int i = 0; i < row.length; ++i) owners.set(row.first + Cell{i, 0}, int(row.piece) + 1);
  }
  Mask rim;
  rim.assign_beside(ground, opened);
  breadth_first(opened, rim.cells(), [&](Mask::Bit bit, int /*distance*/) {
    const Cell cell = opened.cell_of(bit);
    int owner = 0;
    for (const Cell beside : neighbours(cell)) {
      const int other = owners.get(beside);
      if (other != 0) owner = owner == 0 || owner == other ? other : -1;
    }
    owner > 0 ? owners.set(cell, owner) : opened.clear(cell);
  });
}

}  // namespace mapstage
