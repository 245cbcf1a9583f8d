// A map as text: one plain character a cell in a pipe or file; on a terminal, box-drawn roads,
// colours, a key, and two columns a cell where they fit, which makes cells about square.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "art/colour_art.hpp"
#include "mapstage/config_file.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/surroundings.hpp"

namespace mapstage::formats {
namespace {

struct Look {
  std::string_view name;
  char plain = ' ';
  /// For a terminal; empty to use `plain`.
  std::string_view fancy{};
  /// Colours of the 256-colour palette. A `background` of 0 lets the ground show.
  int foreground = 255;
  int background = 0;
  /// A thing or a point with a glyph of its own, which the mere initial of a point does not hide.
  bool stands_out = false;
};

/// Tiles that were drawn in Tiled have names like "outdoor#37", and show by whether they block.
constexpr Look drawn_open{"drawn", '.', "·", 245};
constexpr Look drawn_blocked{"drawn, blocked", '#', "", 245};

/// Indexed by `Mask::sides`.
constexpr std::array<std::string_view, 16> road_pieces{"○", "║", "═", "╚", "║", "║", "╔", "╠",
                                                       "═", "╝", "═", "╩", "╗", "╣", "╦", "╬"};

/// A tile that is a colour shows as a shade, on the nearest colour of the terminal's cube.
Look shade_of(std::string_view name, std::uint32_t colour) {
  constexpr std::string_view shades = "@%&$!;-'";
  const auto part = [&](int shift) { return int(colour >> shift & 255); };
  const auto step = [&](int shift) { return std::max(0, part(shift) - 35) / 40; };
  const int light = (3 * part(16) + 6 * part(8) + part(0)) / 10;
  const int nearest = 16 + 36 * step(16) + 6 * step(8) + step(0);
  return {name, shades[std::size_t(light / 32)], "", nearest, nearest};
}

/// What has no glyph shows as its initial: in lower case a tile, in upper case a point.
Look look_of(std::string_view name, const Glyph& glyph, char first_letter) {
  if (const auto colour = colour_named(name); colour && glyph.plain.empty())
    return shade_of(name, *colour);
  if (glyph.plain.empty() && name.find('#') != std::string_view::npos) return drawn_open;
  const int letter = name.empty() ? -1 : (name.front() | 0x20) - 'a';
  const char initial = letter >= 0 && letter < 26 ? char(first_letter + letter) : '?';
  return {name, glyph.plain.empty() ? initial : glyph.plain.front(), glyph.fancy,
          glyph.foreground != 0 ? glyph.foreground : int(hash_text(name) % 108) + 124,
          glyph.background};
}

class TextMap {
 public:
  TextMap(const MapContext& map, const WriteOptions& options)
      : map_(map),
        bounds_(map.frame().bounds),
        terminal_(options.terminal_columns > 0),
        colour_(terminal_ && options.colour),
        wide_(2 * bounds_.width <= options.terminal_columns) {
    for (const Layer* layer : map.layers_bottom_up()) {
      const auto* tiles = std::get_if<Tiles>(&layer->data);
      if (!tiles) continue;
      TileLayer& added = tile_layers_.emplace_back(
          TileLayer{tiles, wider_ ? wider_->find<Tiles>(layer->name) : tiles, {}});
      for (const Tile& tile : tiles->legend()) {
        const Meaning* meaning = meanings_.find(tile.name);
        added.looks.push_back(look_of(tile.name, meaning ? meaning->glyph : no_glyph_, 'a'));
        added.looks.back().stands_out =
            meaning && meaning->role == Role::thing && !meaning->glyph.plain.empty();
      }
    }
    // Later marks cover earlier ones, and nothing may hide a spawn.
    for (const bool spawns : {false, true}) {
      for (const Layer& layer : map.layers()) {
        if (spawns == (layer.role == Role::spawn)) add_marks(layer);
      }
    }
  }

  void write(std::string& out) {
    std::vector<TileId> ids(std::size_t(bounds_.width));
    std::vector<Spot> row(ids.size());
    auto mark = marks_.begin();
    for (int y = bounds_.y; y < bounds_.bottom(); ++y) {
      std::fill(row.begin(), row.end(), Spot{});
      for (const TileLayer& layer : tile_layers_) {
        layer.tiles->read_row(y, ids);
        for (std::size_t x = 0; x < ids.size(); ++x) {
          if (ids[x] == no_tile) continue;
          const Look& look = layer.looks[ids[x]];
          const bool blocked = look.name.data() == drawn_open.name.data() && walkable_ &&
                               !walkable_->test({bounds_.x + int(x), y});
          row[x].cover(blocked ? drawn_blocked : look, layer.wider);
        }
      }
      for (; mark != marks_.end() && mark->first.first <= y; ++mark) {
        const Cell cell{mark->first.second, mark->first.first};
        if (!bounds_.contains(cell)) continue;
        Spot& spot = row[std::size_t(cell.x - bounds_.x)];
        if (mark->second.stands_out || !spot.look->stands_out) spot.cover(mark->second, nullptr);
      }
      terminal_ ? write_fancy(row, y, out) : write_plain(row, out);
    }
    if (terminal_) write_key(out);
  }

 private:
  struct TileLayer {
    const Tiles* tiles;
    /// The same with what lies round a window, into which roads run on.
    const Tiles* wider;
    std::vector<Look> looks;
  };

  /// What shows in one cell.
  struct Spot {
    static constexpr Look nothing{};
    const Look* look = &nothing;
    int background = 0;
    /// The layer of the road in this cell, if there is one.
    const Tiles* road = nullptr;

    void cover(const Look& top, const Tiles* layer) {
      look = &top;
      background = top.background != 0 ? top.background : background;
      if (top.plain == '=') road = layer;
    }
  };

  void add_marks(const Layer& layer) {
    const UsualLayer* usual = meanings_.usual_layer(layer.name, layer.kind());
    const Glyph& glyph = usual ? usual->glyph : no_glyph_;
    if (is_helper(layer.role)) return;
    Look look = look_of(layer.name, glyph, 'A');
    look.stands_out = layer.role == Role::spawn || !glyph.plain.empty();
    // Points that are derived from a route would hide its road.
    const bool hides_road = layer.role == Role::other && !layer.sources.empty();
    if (const auto* points = std::get_if<Points>(&layer.data); points && !hides_road) {
      for (const Point& point : *points) marks_[{point.cell.y, point.cell.x}] = look;
    }
    const auto* paths = std::get_if<Paths>(&layer.data);
    for (std::size_t i = 0; paths && terminal_ && !glyph.plain.empty() && i < paths->size(); ++i) {
      for (const Cell cell : (*paths)[i]) marks_[{cell.y, cell.x}] = look;
    }
  }

  static void write_plain(const std::vector<Spot>& row, std::string& out) {
    out.resize(out.size() + row.size() + 1, '\n');
    std::transform(row.begin(), row.end(), out.end() - std::ptrdiff_t(row.size()) - 1,
                   [](const Spot& spot) { return spot.look->plain; });
  }

  void write_fancy(const std::vector<Spot>& row, int y, std::string& out) {
    for (int x = bounds_.x; const Spot& spot : row) {
      const unsigned sides = spot.road ? spot.road->used().sides({x, y}) : 0;
      write_glyph(*spot.look, spot.background, sides, out);
      if (wide_) out += (sides & 2) != 0 ? "═" : " ";
      if (!spot.look->name.empty()) shown_.emplace(spot.look->name, *spot.look);
      ++x;
    }
    reset_colours(out);
    out += '\n';
  }

  void write_glyph(const Look& look, int background, unsigned sides, std::string& out) {
    if (colour_ && std::exchange(colours_, {look.foreground, background}) !=
                       std::pair(look.foreground, background)) {
      out += background != 0 ? fmt::format("\x1b[38;5;{};48;5;{}m", look.foreground, background)
                             : fmt::format("\x1b[0;38;5;{}m", look.foreground);
    }
    out += look.plain == '='    ? road_pieces[sides]
           : look.fancy.empty() ? std::string_view(&look.plain, 1)
                                : look.fancy;
  }

  void reset_colours(std::string& out) {
    if (colour_) out += "\x1b[0m";
    colours_ = {0, 0};
  }

  void write_key(std::string& out) {
    for (const auto& [name, look] : shown_) {
      write_glyph(look, look.background, 0b1010, out);
      reset_colours(out);
      out += ' ';
      // A name comes from a config or a map file, and must not steer the terminal.
      for (const char c : name) out += std::uint8_t(c) < ' ' ? '?' : c;
      out += "  ";
    }
    out += '\n';
  }

  const MapContext& map_;
  const Meanings& meanings_ = map_.shared_meanings() ? map_.meanings() : builtin_meanings();
  const Glyph no_glyph_{};
  const Mask* const walkable_ = map_.mask(Role::walkable);
  const Rect bounds_;
  const bool terminal_;
  const bool colour_;
  const bool wide_;
  const std::shared_ptr<const MapContext> wider_ = terminal_ ? with_surroundings(map_) : nullptr;
  std::vector<TileLayer> tile_layers_;
  /// By row, then column.
  std::map<std::pair<int, int>, Look> marks_;
  std::map<std::string_view, Look> shown_;
  std::pair<int, int> colours_;
};

Writer prepare_ascii(const WriteOptions& options) {
  return [options](const Export& item, Written& out) {
    if (options.several) out.bytes += "seed " + item.map.seed().text() + "\n";
    TextMap(item.map, options).write(out.bytes);
    for (const Entry& metric : item.metrics)
      out.bytes += metric.name + " " + metric.value.text() + "\n";
  };
}

}  // namespace

void add_ascii(Registry& registry) {
  registry.add(Format{"ascii",
                      "A character a cell; in colour on a terminal.",
                      {"txt", "ascii"},
                      true,
                      prepare_ascii});
}

}  // namespace mapstage::formats
