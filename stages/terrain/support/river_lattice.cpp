// Each node drains to the neighbour with the steepest slope (O'Callaghan and Mark, 1984). The way
// there is a river if water has already come some nodes to reach it. That can only grow downstream,
// so a river never stops short, though no node looks farther than a few squares. It ends in water,
// or in a hollow, where it makes a pond.
#include "terrain/support/river_lattice.hpp"

#include <cmath>

#include "mapstage/router.hpp"

namespace mapstage::stages {
namespace {

constexpr int most_links = 4;

struct Node {
  Cell cell;
  /// The sum over some cells of its square, which smooths small hollows away.
  std::int64_t height = 0;
  bool is_water = false;
  Node* below = nullptr;
  /// The longest chain of nodes that drain to it, and how many there are, as far as is looked.
  int chain = 0;
  int sources = 0;
};

/// How many links water runs before it is a river.
int links_of(const RiverLattice& lattice) {
  return std::clamp((lattice.min_length + lattice.spacing - 1) / lattice.spacing, 1, most_links);
}

Node node_in(const Run& run, const Watershed& ground, Rect square) {
  Random random = run.random_at({square.x, square.y});
  const Rect middle = square.grown(-square.width / 5);
  Node node;
  // Of a few cells the lowest, so that rivers keep to valleys.
  for (int tried = 0; tried < 3; ++tried) {
    const int index = random.below(middle.width * middle.height);
    const Cell cell{middle.x + index % middle.width, middle.y + index / middle.width};
    if (tried == 0 || ground.height.get(cell) < ground.height.get(node.cell)) node.cell = cell;
  }
  node.is_water = ground.water.test(node.cell);
  for_each_cell({0, 0, 3, 3}, [&](Cell at) {
    node.height += ground.height.get({square.x + (2 * at.x + 1) * square.width / 6,
                                      square.y + (2 * at.y + 1) * square.height / 6});
  });
  return node;
}

/// Sets `below` for the nodes that have all their neighbours.
void drain(std::vector<Node>& nodes, Rect squares) {
  for_each_cell({1, 1, squares.width - 2, squares.height - 2}, [&](Cell at) {
    Node& node = nodes[std::size_t(at.y) * std::size_t(squares.width) + std::size_t(at.x)];
    double steepest = 0;
    for_each_cell({-1, -1, 3, 3}, [&](Cell step) {
      Node* next = &node + std::ptrdiff_t{step.y} * squares.width + step.x;
      if (next == &node || node.is_water) return;
      // Water draws a river even where the squares are level.
      const auto drop = double(std::max<std::int64_t>(node.height - next->height, next->is_water));
      const double slope = drop / std::sqrt(double(squared_distance(node.cell, next->cell)));
      if (slope <= steepest) return;
      steepest = slope;
      node.below = next;
    });
  });
}

/// Extends `path` to a cell, moving the middle of each stretch aside (Fournier, Fussell and
/// Carpenter, 1982).
void wind_to(std::vector<Cell>& path, Cell to, double bend, Random& random) {
  const Cell from = path.back();
  const Cell gap = to - from;
  if (manhattan(from, to) < 5) return draw_line(path, to);
  const double aside = bend * (2 * random.fraction() - 1);
  const Cell middle{int(gap.x * 0.5 - gap.y * aside), int(gap.y * 0.5 + gap.x * aside)};
  wind_to(path, from + middle, bend, random);
  wind_to(path, to, bend, random);
}

}  // namespace

int RiverLattice::reach() const {
  // A stretch lies within two squares of its node, and the farthest source looks one further.
  return (2 + links_of(*this) + 1 + 1) * spacing + 2 * width[1];
}

Mask RiverLattice::lay(const Run& run, const Watershed& ground, Paths& rivers) const {
  const int links = links_of(*this);
  const Rect near = squares_of(run.wanted().grown(2 * width[1]), spacing).grown(2);
  const Rect squares = near.grown(links + 1);
  std::vector<Node> nodes;
  for_each_cell(squares, [&](Cell square) {
    nodes.push_back(node_in(run, ground, cells_of_squares({square.x, square.y, 1, 1}, spacing)));
  });
  drain(nodes, squares);
  for (const Node& source : nodes) {
    Node* node = source.below;
    for (int link = 1; link <= links && node; ++link, node = node->below) {
      node->chain = std::max(node->chain, link);
      ++node->sources;
    }
  }

  Mask cells(run.frame().bounds);
  const double bend = 0.22 * std::min(meander, 1.5);
  std::vector<Cell> path;
  for (const Node& node : nodes) {
    const Cell square{floor_divide(node.cell.x, spacing), floor_divide(node.cell.y, spacing)};
    if (node.chain < links || node.is_water || !near.contains(square)) continue;
    run.checkpoint();
    const int wide =
        std::min(width[0] + int(std::sqrt(double(node.sources) / links)) - 1, width[1]);
    const auto cover = [&](Cell cell, int side) {
      cells.fill({cell.x - side / 2, cell.y - side / 2, side, side});
    };
    Random random = run.random_at(node.cell);
    if (!node.below) {
      // A river that gathers in a hollow.
      for_each_cell(Rect::spanning(node.cell, node.cell).grown(wide + 2), [&](Cell cell) {
        const double radius = wide + 1 + random.fraction();
        if (double(squared_distance(cell, node.cell)) <= radius * radius) cover(cell, 1);
      });
      continue;
    }
    path.assign(1, node.cell);
    wind_to(path, node.below->cell, bend, random);
    const Rect room = cells_of_squares(Rect::spanning(square, square).grown(2), spacing);
    for (Cell& cell : path)
      cell = {std::clamp(cell.x, room.x, room.right() - 1),
              std::clamp(cell.y, room.y, room.bottom() - 1)};
    path.erase(std::unique(path.begin(), path.end()), path.end());
    if (node.below->is_water)
      path.erase(std::ranges::find_if(path, [&](Cell cell) { return ground.water.test(cell); }) + 1,
                 path.end());
    for (const Cell cell : path) cover(cell, wide);
    rivers.add(path);
  }
  return cells;
}

}  // namespace mapstage::stages
