#include <fmt/format.h>

#include <algorithm>

#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "placing/support/sites.hpp"
#include "placing/support/stamp.hpp"

namespace mapstage::stages {
namespace {

/// A symbol with the layers that it is drawn on.
struct Ink {
  Symbol symbol;
  std::optional<Writes<Tiles>> tiles{};
  std::optional<Writes<Points>> points{};
};

struct Piece {
  std::string name;
  int weight = 1;
  std::optional<Grid> grid{};
  std::vector<Pose> poses{};
  std::vector<Ink> inks{};
  DrawnArt art{};
};

class Prefab final : public Stage {
 public:
  static About about() {
    return {"prefab", 1,
            "Stamps drawn pieces on free ground, each whole or not at all, cutting nothing off."};
  }

  explicit Prefab(Declaration& declaration) : Stage(declaration) {
    // Ground comes first, so that its layer lies under those of things.
    for (const bool things : {false, true}) {
      for (Piece& piece : pieces_) declare_inks(piece, things);
    }
    for (Piece& piece : pieces_) {
      piece.art = DrawnArt(declaration, piece.grid->drawn);
      total_weight_ += piece.weight;
      for (const Pose& pose : piece.poses) margin_ = std::min(margin_, solid_margin(pose));
    }
  }

  void run(Run& run) const override {
    std::vector<std::vector<TileId>> ids;
    for (const Piece& piece : pieces_) {
      piece.art.add_to(run);
      std::vector<TileId>& own = ids.emplace_back();
      for (const Ink& ink : piece.inks) {
        const Tile& tile = ink.symbol.tile;
        own.push_back(ink.tiles ? run[*ink.tiles].id(tile.name, tile.variant) : no_tile);
      }
    }

    Ground ground(run, ground_);
    const Mask allowed = sites_.allowed(run, ground);
    const Rect area = run.frame().area();
    // Ruling out the cells round which no piece fits is much quicker by words than one by one.
    Mask middles = margin_ < 0 ? mask_of(area, allowed.bounds())
                               : places_for(square_round(margin_), allowed, area);
    sites_.fill(run, std::move(middles), [&](Cell middle) {
      const auto is_allowed = [&](const Part& part) { return allowed.test(middle + part.offset); };
      const std::size_t first = weighted_piece(run.random());
      for (std::size_t tried = 0; tried < pieces_.size(); ++tried) {
        const std::size_t index = (first + tried) % pieces_.size();
        const std::vector<Pose>& poses = pieces_[index].poses;
        const std::size_t first_pose = run.random().below(poses.size());
        for (std::size_t turned = 0; turned < poses.size(); ++turned) {
          const Pose& pose = poses[(first_pose + turned) % poses.size()];
          // The last part lies farthest from the first, and so is the likeliest to differ.
          if (is_allowed(pose.parts.back()) &&
              std::all_of(pose.parts.begin(), pose.parts.end(), is_allowed) &&
              ground.place(middle, pose.parts)) {
            draw(run, pieces_[index], ids[index], pose, middle);
            return true;
          }
        }
      }
      return false;
    });
  }

 private:
  std::size_t weighted_piece(Random& random) const {
    std::size_t index = 0;
    for (int ticket = random.below(total_weight_); ticket >= pieces_[index].weight; ++index)
      ticket -= pieces_[index].weight;
    return index;
  }

  void draw(Run& run, const Piece& piece, const std::vector<TileId>& ids, const Pose& pose,
            Cell middle) const {
    for (std::size_t i = 0; i < pose.parts.size(); ++i) {
      const Cell cell = middle + pose.parts[i].offset;
      const Ink& ink = piece.inks[pose.symbols[i]];
      if (ink.tiles) run[*ink.tiles].set(cell, ids[pose.symbols[i]]);
      if (ink.points) run[*ink.points].push_back({cell});
      if (ink.symbol.cost > 0) run[*cost_].set(cell, ink.symbol.cost);
    }
    const Rect rect = pose.rect;
    run[stamped_].push_back(
        {{middle.x + rect.x, middle.y + rect.y, rect.width, rect.height}, {{"piece", piece.name}}});
  }

  std::vector<Piece> declare_pieces() {
    Legend legend = declare()
                        .optional("legend", LegendSetting{},
                                  "What characters or colours stand for in all pieces. A space is "
                                  "no part of a piece, and a dot is ground that is kept clear.")
                        .value_or(Legend{});
    legend.push_back({.key = std::string(clear_key)});
    legend.push_back({.key = " "});  // With this, rows may end early.
    const Group piece{[&](Settings& settings) { return read_piece(settings, legend); }};
    auto pieces = declare().required("pieces", ListOf{piece}, "The drawings to choose from.");
    if (pieces && (pieces->empty() || pieces->size() > 1000))
      declare().reject("pieces", "pieces: list at least one, and no more than the limit of 1000");
    return std::move(pieces).value_or(std::vector<Piece>());
  }

  Piece read_piece(Settings& settings, const Legend& legend) {
    Piece piece{settings.setting("name", Text{}, "piece", "Its name in the layer prefabs."),
                settings.setting("weight", Integer{1, 1'000'000}, 1,
                                 "How often it is tried first, against the other pieces.")};
    const bool rotate = settings.setting("rotate", Flag{}, true, "Turn it by quarters at random.");
    const bool mirror = settings.setting("mirror", Flag{}, false, "Mirror it half of the time.");
    piece.grid = declare_grid(settings, declare().files(), {}, legend);
    try {
      if (piece.grid) piece.poses = poses_of(*piece.grid, rotate, mirror);
    } catch (const ConfigError& error) {
      settings.reject("", error);
    }
    if (!piece.grid && settings.ok()) settings.reject("", "a piece needs a file or rows");
    return piece;
  }

  void declare_inks(Piece& piece, bool things) {
    piece.inks.resize(piece.grid->symbols.size());
    for (std::size_t i = 0; i < piece.inks.size(); ++i) {
      const Symbol& symbol = piece.grid->symbols[i];
      if (symbol.layer.empty() == things) continue;
      const bool is_spawn = symbol.point == "enemy_start" || symbol.point == "player_start";
      if (is_spawn || (symbol.layer == "road" && declare().has_layer("route"))) {
        declare().reject("pieces",
                         fmt::format("\"{}\" is {}: draw ground in its place", symbol.key,
                                     is_spawn ? "a spawn, which would be repeated"
                                              : "road, which would not join the map's road"));
      }
      Ink& ink = piece.inks[i] = {symbol};
      if (!symbol.tile.name.empty()) ink.tiles = once<Tiles>(things ? symbol.layer : layer_);
      if (!symbol.point.empty()) ink.points = once<Points>(symbol.point);
      if (symbol.cost > 0) cost_ = once<Field>("cost");
    }
  }

  /// Declares a layer, unless another symbol did.
  template <class T>
  Writes<T> once(const std::string& name) {
    for (const LayerUse& use : declare().uses()) {
      if (use.name == name && use.kind == kind_of<T>() && use.writes() && use.slot)
        return {*use.slot};
    }
    return declare().adds_to<T>(name);
  }

  std::vector<Piece> pieces_ = declare_pieces();
  std::string layer_ = declare().setting(
      "layer", Text{}, "ground",
      "The tile layer for the pieces' ground and walls. Things go on the layers of their kind.");
  Sites sites_{declare(), 16};
  Ground::Layers ground_{declare()};
  Writes<Regions> stamped_ = declare().adds_to<Regions>("prefabs");
  std::optional<Writes<Field>> cost_;
  int total_weight_ = 0;
  /// Every pose covers the cells within this margin of its middle.
  int margin_ = max_map_side;
};

}  // namespace

void add_prefab(Registry& registry) { registry.add<Prefab>(); }

}  // namespace mapstage::stages
