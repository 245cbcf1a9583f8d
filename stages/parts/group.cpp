#include <fmt/format.h>

#include "mapstage/footprints.hpp"
#include "mapstage/names.hpp"
#include "mapstage/pieces.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/roles.hpp"
#include "mapstage/selection.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/spread.hpp"
#include "parts/support/endless_sites.hpp"

namespace mapstage::stages {
namespace {

/// For the schema. A config lists a group's stages after it, so none is left here to be read.
struct Members {
  static Value schema() {
    return Value::Table{{"type", "array"},
                        {"title", "list of stages"},
                        {"items", Value::Table{{"$ref", "#/properties/stages/items"}}}};
  }
  [[noreturn]] static bool read(Value& value) {
    throw ConfigError("a group's stages cannot be set as a whole: change each by its id, GROUP.ID",
                      value.where);
  }
};

/// One plot for each of the pieces, or one for them all.
std::vector<Plot> plots_of(const Mask& cells, bool each) {
  const Pieces pieces(cells);
  const auto owner = [&](const Pieces::Run& run) { return each ? run.piece : 0; };
  std::vector<Rect> boxes(each ? pieces.count() : std::min<std::size_t>(pieces.count(), 1));
  for (const Pieces::Run& run : pieces.runs)
    boxes[owner(run)] = boxes[owner(run)].joined(run.rect());
  std::vector<Plot> plots;
  plots.reserve(boxes.size());
  for (const Rect box : boxes) plots.push_back({Mask(box), each});
  for (const Pieces::Run& run : pieces.runs) plots[owner(run)].cells.fill(run.rect());
  return plots;
}

/// Only a plot's own cells are copied back, so a large thing that reaches out of it could be erased
/// in part. Its cells are left out.
void spare_cut_things(const Run& run, std::span<Plot> plots) {
  std::vector<LargeThing> things = Footprints(run.map(), run.area()).whole;
  const auto top = [](const LargeThing& thing) { return thing.rect.y; };
  std::ranges::sort(things, {}, top);
  int tallest = 0;
  for (const LargeThing& thing : things) tallest = std::max(tallest, thing.rect.height);
  for (Plot& plot : plots) {
    const Rect box = plot.cells.bounds();
    auto thing = std::ranges::upper_bound(things, box.y - tallest, {}, top);
    for (; thing != things.end() && thing->rect.y < box.bottom(); ++thing) {
      const Rect inside = thing->rect.clipped(box);
      if (!inside.empty() && (inside != thing->rect || any_in(plot.cells, inside, false)))
        plot.cells.fill(inside, false);
    }
  }
}

class Group final : public Stage {
 public:
  static About about() {
    return {
        "group", 1,
        "Runs a list of stages, or another config, within a selection or once for each region."};
  }

  explicit Group(Declaration& declaration) : Stage(declaration) {
    declaration.optional("stages", Members{}, "The stages. The id of each becomes GROUP.ID.");
    if (declaration.optional("config", FilePath{},
                             "A file or a built-in config, whose stages come before those.")) {
      declaration.reject("config", "config is read with the file that names it: edit that file");
    }
    const LayerSpec* layer =
        find_named(declaration.layers(), declaration.resolved()["each"].text());
    if (layer && layer->kind == Kind::regions) regions_ = declaration.reads<Regions>(layer->name);
    for (const LayerUse& use : declaration.uses()) {
      const bool is_named = use.slot && !use.implied && use.kind == Kind::regions;
      if (is_named && declaration.layers()[*use.slot].role == Role::landmark)
        sites_.push_back(*use.slot);
    }
    if (!sites_.empty()) free_ = declaration.changes_if_present<Mask>("free");
    if (where_ && !each_)
      declaration.reject("where", "where picks among the regions of each: add each, or use within");
    declaration.keeps_promises();
    declaration.divides(within_ || each_ ? [this](Run& run) { return divide(run); } : Division());
    if (declaration.is_endless()) declare_reach(declaration);
  }

  void run(Run& /*run*/) const override {}

 private:
  void declare_reach(Declaration& declaration) const {
    const Size site = regions_ ? declaration.notes<LargestRegion>(regions_->slot)->size : Size{};
    if (each_ && site == Size{}) {
      declaration.reject("each",
                         "each: in an endless world these pieces may go on for ever: name a "
                         "layer of sites, which scatter makes with regions and size");
    }
    if (!each_ && min_size_ > 1)
      declaration.reject("min_size", "min_size: in an endless world it needs each");
    const int cut_things = 2 * (declaration.meanings().largest_side() - 1);
    declaration.reaches(std::max(site.width, site.height) + cut_things);
    if (!each_) return;
    declaration.builds_sites(site);
    EndlessSites::note(declaration);
  }

  std::vector<Plot> divide(Run& run) const {
    Mask cells = run.area();
    if (within_) within_->narrow(run, cells);
    std::vector<Plot> plots;
    if (regions_) {
      for (const Region& region : run[*regions_]) {
        plots.push_back({cropped(cells, region.rect.clipped(run.frame().area())), true});
        // There, each site is built without the others, so no two may share a cell.
        if (run.frame().endless) cells.fill(region.rect, false);
      }
    } else {
      if (each_) each_->narrow(run, cells);
      plots = plots_of(cells, each_.has_value());
    }
    if (has_footprints(run.map().meanings())) spare_cut_things(run, plots);
    const Mask wanted = where_ ? where_->cells(run) : Mask();
    std::erase_if(plots, [&](const Plot& plot) {
      const Rect box = plot.cells.bounds();
      return std::min(box.width, box.height) < min_size_ ||
             is_empty(where_ ? cropped(wanted, box) &= plot.cells : plot.cells);
    });
    if (free_) release(run, plots);
    return plots;
  }

  /// Frees the plots' part of the reserved sites that the selections name.
  void release(const Run& run, std::span<const Plot> plots) const {
    const MapContext& map = run.map();
    Mask sites(run.frame().bounds);
    for (const std::size_t slot : sites_) mark(sites, run.layer(slot));
    sites &= *map.mask(Role::walkable);
    clear_taken(sites, map);
    Mask& free = run[*free_];
    for (const Plot& plot : plots) {
      const Pieces freed(cropped(sites, plot.cells.bounds()) &= plot.cells);
      for (const Pieces::Run& row : freed.runs) free.fill(row.rect());
    }
  }

  std::optional<Selection> within_ = declare_selection(
      declare(), "within", "The only cells that may change. What lies outside counts as the edge.");
  std::optional<Selection> each_ = declare_selection(
      declare(), "each",
      "Runs the stages once for each region of a layer, or each separate piece of a selection.");
  std::optional<Selection> where_ = declare_selection(
      declare(), "where",
      "Leaves out the regions that hold no cell of this, as in where: enemy_start.");
  int min_size_ = declare().setting("min_size", Integer{1, max_map_side, "cells"}, 1,
                                    "Leaves out the regions that are narrower or lower than this.");
  std::optional<Reads<Regions>> regions_;
  std::vector<std::size_t> sites_;
  std::optional<Writes<Mask>> free_;
};

}  // namespace

void add_group(Registry& registry) { registry.add<Group>(); }

}  // namespace mapstage::stages
