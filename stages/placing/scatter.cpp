#include "mapstage/footprints.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/sites.hpp"
#include "mapstage/table.hpp"
#include "placing/support/site_list.hpp"

namespace mapstage::stages {
namespace {

class Scatter final : public Stage {
 public:
  static About about() {
    return {"scatter", 2, "Places single things, evenly spaced, on chosen kinds of free ground.",
            1};
  }

  explicit Scatter(Declaration& declaration) : Stage(declaration) {
    const std::string points =
        declaration
            .optional("points", Text{},
                      "A points layer that also gets each thing, for the game to use.")
            .value_or("");
    for (const TableRow& row : table_) {
      brushes_.push_back(brush_for(row.tile.value_or(tile_), points));
      const bool has_properties = !row.properties.empty() || !names_.empty();
      if (points.empty() && !reserved_.wanted() && has_properties && declaration.ok()) {
        declaration.reject(names_.empty() ? "table" : "names",
                           "only points and sites have properties: name a layer in points");
      }
    }
    Rect shape = reserved_.wanted() ? reserved_.shape() : Rect{};
    for (const Brush& brush : brushes_)
      shape = shape.joined({0, 0, brush.size.width, brush.size.height});
    sites_.declare_reach(declaration, shape, std::ranges::any_of(brushes_, &Brush::blocks));
  }

  void run(Run& run) const override {
    const Ground ground(run, ground_);
    const Mask allowed = sites_.allowed(run, ground);
    std::vector<Mask> places;
    for (std::size_t row = 0; row < table_.size(); ++row)
      places.push_back(places_of(run, row, allowed));
    Mask sites = places[0];
    for (const Mask& more : std::span(places).subspan(1)) sites |= more;

    std::vector<Painter> painters;
    painters.reserve(brushes_.size());
    for (const Brush& brush : brushes_) {
      if (!brush.tiles && !reserved_.wanted()) run.corrects("none was a tile");
      painters.emplace_back(run, brush);
    }
    std::vector<std::string> names = names_;
    run.random().shuffle(names);
    std::size_t placed = 0;
    sites_.fill(run, std::move(sites), [&](Cell cell) {
      const std::size_t row = draw_row(table_, places, cell, run.random());
      const Brush& brush = brushes_[row];
      if (!ground.allows(cell, brush)) return false;
      const auto properties = [&, random = run.random()] {
        Properties all = table_[row].properties;
        if (names.empty()) return all;
        // An endless world has no order in which to deal them.
        const std::size_t index = run.frame().endless ? Random(random).below(names.size()) : placed;
        all.push_back({"name", name_for(names, index)});
        return all;
      };
      if (reserved_.wanted() && !reserved_.reserve(run, run[ground_.free], cell, properties()))
        return false;
      painters[row].put(cell, run.random().below(variants_));
      if (brush.points) run[*brush.points].back().properties = properties();
      ++placed;
      return true;
    });
  }

 private:
  Brush brush_for(const std::string& tile, const std::string& points) {
    if (reserved_.wanted()) {
      // As a landmark, the middle of a site stays open whatever is built there.
      Brush middle;
      middle.role = Role::thing;
      if (!points.empty()) middle.points = declare().adds_to<Points>(points, Role::landmark);
      return middle;
    }
    Symbol symbol = symbol_for(declare().meanings(), tile);
    symbol.blocks = blocks_.value_or(symbol.blocks);
    symbol.point = points;
    if (symbol.tile.name.empty() && points.empty())
      declare().reject("tile", "with the tile none, nothing would be placed: give points");
    const std::string usual = symbol.role == Role::thing ? symbol.layer : "items";
    return thing_brush(declare(), symbol, layer_.value_or(usual), variants_);
  }

  /// The cells from which the thing of a row covers only those that suit it.
  Mask places_of(const Run& run, std::size_t row, Mask cells) const {
    if (table_[row].where) table_[row].where->narrow(run, cells);
    if (reserved_.wanted()) return places_for(reserved_.shape(), cells, run.frame().area());
    const auto [width, height] = brushes_[row].size;
    if (width * height == 1) return cells;
    if (run.frame().endless) {
      // `Spread` keeps this stage's large things from touching, and this those of earlier stages.
      Mask earlier = large_things(run.map());
      grow(earlier, 1);
      cells -= earlier;
    }
    return places_for({0, 0, width, height}, cells, run.frame().area());
  }

  std::string tile_ = declare().setting("tile", Text{}, "tree",
                                        "The meaning of the tile, or none for points alone.");
  int variants_ = declare().setting("variants", Integer{1, max_variants}, 1,
                                    "How many looks the tile has. Each thing gets one at random.");
  std::optional<bool> blocks_ = declare().optional(
      "blocks", Flag{},
      "Whether each thing makes its cell unwalkable. Left out, the meaning decides.");
  std::optional<std::string> layer_ = declare().optional(
      "layer", Text{},
      "The tile layer to draw on. Left out, it is tree for plants, and items for the rest.");
  Sites sites_{declare(), 4};
  std::vector<TableRow> table_ = declare_table(declare());
  std::vector<std::string> names_ =
      declare().setting("names", ListOf{Text{}}, Value::List{},
                        "Gives each point or site one of these, at random, as its property name. "
                        "Each region of a group deals them anew.");
  SiteList reserved_{declare()};
  Ground::Layers ground_{declare()};
  /// One for each row.
  std::vector<Brush> brushes_;
};

}  // namespace

void add_scatter(Registry& registry) { registry.add<Scatter>(); }

}  // namespace mapstage::stages
