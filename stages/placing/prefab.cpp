#include <fmt/format.h>

#include <algorithm>

#include "mapstage/registry.hpp"
#include "mapstage/shapes.hpp"
#include "mapstage/sites.hpp"
#include "mapstage/stack_brush.hpp"
#include "mapstage/stamp.hpp"

namespace mapstage::stages {
namespace {

struct Piece {
  std::string name;
  int weight = 1;
  std::optional<Grid> grid{};
  std::vector<Pose> poses{};
  /// One for each symbol.
  std::vector<StackBrush> brushes{};
};

class Prefab final : public Stage {
 public:
  static About about() {
    return {"prefab", 2,
            "Stamps drawn pieces on free ground, each whole or not at all, cutting nothing off.",
            1};
  }

  explicit Prefab(Declaration& declaration) : Stage(declaration) {
    for (const Piece& piece : pieces_) declare_layers(declaration, piece.grid->stacks, layer_);
    // Ground comes first, so that its layer lies under those of things.
    for (const bool things : {false, true}) {
      for (Piece& piece : pieces_) declare_brushes(piece, things);
    }
    Rect shape{0, 0, 1, 1};
    for (Piece& piece : pieces_) {
      declare_drawn_art(declaration, piece.grid->drawn);
      for (const Pose& pose : piece.poses) {
        margin_ = std::min(margin_, solid_margin(pose));
        shape = shape.joined(pose.rect);
      }
    }
    sites_.declare_reach(declaration, shape, true);
    LargestRegion::note(declaration, stamped_.slot, {shape.width, shape.height});
  }

  void run(Run& run) const override {
    std::vector<std::vector<StackPainter>> painters;
    for (const Piece& piece : pieces_) {
      std::vector<StackPainter>& own = painters.emplace_back();
      own.reserve(piece.brushes.size());
      for (const StackBrush& brush : piece.brushes) own.emplace_back(run, brush);
    }

    Ground ground(run, ground_);
    Mask allowed = sites_.allowed(run, ground);
    const Rect area = run.frame().area();
    // Ruling out the cells round which no piece fits is much quicker by words than one by one.
    Mask middles = margin_ < 0 ? mask_of(area, allowed.bounds())
                               : places_for(square_round(margin_), allowed, area);
    sites_.fill(run, std::move(middles), [&](Cell middle) {
      const auto is_allowed = [&](Cell offset) { return allowed.test(middle + offset); };
      // The draws below are made even so, which keeps the choices at the sites that follow.
      const bool hopeless = margin_ >= 0 && !allowed.test_near(middle);
      const std::size_t first = weighted_piece(run.random());
      for (std::size_t tried = 0; tried < pieces_.size(); ++tried) {
        const std::size_t index = (first + tried) % pieces_.size();
        const std::vector<Pose>& poses = pieces_[index].poses;
        const std::size_t first_pose = run.random().below(poses.size());
        for (std::size_t turned = 0; turned < poses.size() && !hopeless; ++turned) {
          const Pose& pose = poses[(first_pose + turned) % poses.size()];
          if (std::ranges::all_of(pose.corners, is_allowed) &&
              std::ranges::all_of(pose.parts, is_allowed, &Part::offset) &&
              ground.place(middle, pose.parts)) {
            for (const Part& part : pose.parts) allowed.clear(middle + part.offset);
            draw(run, pieces_[index], painters[index], pose, middle);
            return true;
          }
        }
      }
      return false;
    });
  }

 private:
  std::size_t weighted_piece(Random& random) const {
    return random.weighted(pieces_.size(), [&](std::size_t i) { return pieces_[i].weight; });
  }

  void draw(Run& run, const Piece& piece, const std::vector<StackPainter>& painters,
            const Pose& pose, Cell middle) const {
    for (std::size_t i = 0; i < pose.parts.size(); ++i)
      painters[pose.symbols[i]].put(middle + pose.parts[i].offset);
    const Rect rect = pose.rect;
    run[stamped_].push_back(
        {{middle.x + rect.x, middle.y + rect.y, rect.width, rect.height}, {{"piece", piece.name}}});
  }

  std::vector<Piece> declare_pieces() {
    Legend legend = declare()
                        .optional("legend", LegendSetting{declare().meanings()},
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
      if (piece.grid) piece.poses = poses_of(*piece.grid, declare().meanings(), rotate, mirror);
    } catch (const ConfigError& error) {
      settings.reject("", error);
    }
    if (!piece.grid && settings.ok()) settings.reject("", "a piece needs a file or rows");
    return piece;
  }

  void declare_brushes(Piece& piece, bool things) {
    const Meanings& meanings = declare().meanings();
    const bool has_route = std::ranges::any_of(declare().layers(), [](const LayerSpec& layer) {
      return layer.role == Role::way && layer.kind == Kind::paths;
    });
    piece.brushes.resize(piece.grid->symbols.size());
    for (std::size_t i = 0; i < piece.brushes.size(); ++i) {
      const Symbol& symbol = piece.grid->symbols[i];
      if (symbol.layer.empty() == things) continue;
      const bool is_spawn = meanings.spec_of(symbol.point, Kind::points).role == Role::spawn;
      if (is_spawn || (symbol.role == Role::way && has_route)) {
        declare().reject("pieces",
                         fmt::format("\"{}\" is {}: draw ground in its place", symbol.key,
                                     is_spawn ? "a spawn, which would be repeated"
                                              : "road, which would not join the map's road"));
        continue;
      }
      piece.brushes[i] = StackBrush(declare(), symbol, piece.grid->stacks, i, layer_);
      // Its door may have no frame.
      if (meanings.is_door(symbol.tile)) declare().keeps_promises(false);
    }
  }

  std::vector<Piece> pieces_ = declare_pieces();
  std::string layer_ = declare().setting(
      "layer", Text{}, "ground",
      "The tile layer for the pieces' ground and walls. Things go on the layers of their kind.");
  Sites sites_{declare(), 16};
  Ground::Layers ground_{declare()};
  Writes<Regions> stamped_ = declare().adds_to<Regions>("prefabs");
  /// Every pose covers the cells within this margin of its middle.
  int margin_ = max_map_side;
};

}  // namespace

void add_prefab(Registry& registry) { registry.add<Prefab>(); }

}  // namespace mapstage::stages
