#include "outlines.hpp"

#include "mapstage/reach.hpp"

namespace mapstage {
namespace {

/// From one row or column with links to the next.
constexpr int spacing = 16;
constexpr unsigned north = 0;

}  // namespace

template <class Visit>
void Outlines::for_each_side(Rect cells, Visit visit) const {
  for_each_cell(cells, [&](Cell cell) {
    if (!open_.test_near(cell)) return;
    for (unsigned closed = ~open_.sides(cell) & 15; closed != 0; closed &= closed - 1)
      visit(Side{cell, unsigned(std::countr_zero(closed))});
  });
}

Outlines::Outlines(Mask open, std::span<const CellPair> pairs)
    : open_(std::move(open)), pairs_(pairs.begin(), pairs.end()) {
  const Rect bounds = open_.bounds();
  columns_.assign(std::size_t(bounds.width), -1);
  std::vector<Rect> lines;
  const auto add_column = [&](int x) {
    int& column = columns_[std::size_t(x - bounds.x)];
    if (column >= 0) return;
    column = int(lines.size());
    lines.push_back({x, bounds.y, 1, bounds.height});
  };
  for (int x = bounds.x; x < bounds.right(); x += spacing) add_column(x);
  for (const auto& [from, to] : pairs_) {
    add_column(from.x);
    add_column(to.x);
  }
  const std::size_t columns = lines.size();
  for (int y = bounds.y; y < bounds.bottom(); y += spacing)
    lines.push_back({bounds.x, y, bounds.width, 1});
  column_links_.resize(2 * columns * std::size_t(bounds.height));
  row_links_.resize(2 * (lines.size() - columns) * std::size_t(bounds.width));

  for (const Rect line : lines) {
    for_each_side(line, [&](Side side) {
      if (const Link* link = link_of(side); !link || *link != 0) return;
      Link loop = 0;
      for (; *link_of(side) == 0; side = next_linked(side))
        loop = chains_.join(loop, add_link(side));
      count_loop(loop, 1);
    });
  }
}

Outlines::Side Outlines::step(Side side, Turn turn) const {
  const unsigned along = (side.way + turn) % 4;
  const Cell ahead = side.cell + steps[along];
  if (!open_.test_near(ahead)) return {side.cell, along};
  const Cell round = ahead + steps[side.way];
  return open_.test_near(round) ? Side{round, along ^ 2} : Side{ahead, side.way};
}

Outlines::Link* Outlines::link_of(Side side) {
  const Rect bounds = open_.bounds();
  const auto x = std::size_t(side.cell.x - bounds.x);
  const auto y = std::size_t(side.cell.y - bounds.y);
  if (side.way % 2 == 1) {
    if (y % spacing != 0) return nullptr;
    return &row_links_[2 * (y / spacing * std::size_t(bounds.width) + x) + side.way / 2];
  }
  if (columns_[x] < 0) return nullptr;
  const std::size_t cell = std::size_t(columns_[x]) * std::size_t(bounds.height) + y;
  return &column_links_[2 * cell + side.way / 2];
}

Outlines::Side Outlines::next_linked(Side side) {
  side = step(side, forward);
  while (!link_of(side)) side = step(side, forward);
  return side;
}

Outlines::Link Outlines::add_link(Side side) {
  const int below = side.way == north ? side.cell.y : side.cell.y + 1;
  const auto crosses = [&](Cell end) { return end.x == side.cell.x && end.y >= below; };
  std::uint64_t tag = 0;
  for (std::size_t pair = 0; pair < pairs_.size() && side.way % 2 == 0; ++pair)
    tag |= std::uint64_t{crosses(pairs_[pair].first) != crosses(pairs_[pair].second)} << pair;
  return *link_of(side) = chains_.add(tag);
}

void Outlines::count_loop(Link root, int change) {
  for (std::uint64_t parted = chains_.sum(root); parted != 0; parted &= parted - 1)
    partings_[std::size_t(std::countr_zero(parted))] += change;
}

std::uint64_t Outlines::joined() const {
  std::uint64_t bits = 0;
  // A loop parts any open cell from any closed one, so it is enough that one of the two is open.
  for (std::size_t pair = 0; pair < pairs_.size(); ++pair)
    bits |= std::uint64_t{partings_[pair] == 0 && open_.test_near(pairs_[pair].first)} << pair;
  return bits;
}

void Outlines::set(Rect cells, const std::function<bool(Cell)>& is_open) {
  // Only the sides of these cells come, go, or get another successor.
  const Rect near = cells.grown(1).clipped(open_.bounds());

  // The linked sides among them, and the last one before each place where a loop comes near.
  loose_.clear();
  for_each_side(near, [&](Side side) {
    if (link_of(side)) loose_.push_back(side);
    side = step(side, backward);
    while (!near.contains(side.cell) && !link_of(side)) side = step(side, backward);
    if (!near.contains(side.cell)) loose_.push_back(side);
  });
  // A chain's last link leads to its first. Turning it puts that gap where there is to be one.
  std::vector<Link> roots;
  for (const Side side : loose_) {
    const Link root = chains_.root(*link_of(side));
    if (std::ranges::count(roots, root) > 0) continue;
    count_loop(root, -1);
    const auto [front, back] = chains_.cut_after(*link_of(side));
    roots.push_back(chains_.join(back, front));
  }
  for (const Side side : loose_) chains_.cut_after(*link_of(side));

  for_each_cell(cells, [&](Cell cell) { open_.set(cell, is_open(cell)); });
  std::erase_if(loose_, [&](Side side) {
    if (open_.test_near(side.cell) && !open_.test_near(side.cell + steps[side.way])) return false;
    chains_.erase(std::exchange(*link_of(side), 0));
    return true;
  });
  for_each_side(near, [&](Side side) {
    if (const Link* link = link_of(side); !link || *link != 0) return;
    add_link(side);
    loose_.push_back(side);
  });

  for (const Side side : loose_) {
    const Link front = chains_.root(*link_of(side));
    const Link back = chains_.root(*link_of(next_linked(side)));
    front == back ? count_loop(front, 1) : void(chains_.join(front, back));
  }
}

}  // namespace mapstage
