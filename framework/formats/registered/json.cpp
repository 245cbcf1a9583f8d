// Our map format, one line a map. Grids are written straight into the text, a row at a time.
#include "mapstage/json.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <charconv>

#include "json/json_document.hpp"
#include "mapstage/registry.hpp"
#include "mapstage/surroundings.hpp"
#include "src/in_order.hpp"
#include "src/spelling.hpp"
#include "src/stored_layers.hpp"
#include "src/windows.hpp"
#include "tiled/file_properties.hpp"
#include "tiled/tiled_map.hpp"

namespace mapstage::formats {
namespace {

constexpr std::size_t longest = 12;  // "-2147483648,"

/// Writes a comma after each number, and returns the new end.
template <class Number>
char* put_row(std::span<const Number> row, char* end) {
  // These two are vector loops.
  Number highest = row.front();
  Number lowest = row.front();
  for (const Number number : row) {
    highest = std::max(highest, number);
    lowest = std::min(lowest, number);
  }
  if (lowest >= 0 && highest < 10) {
    for (const Number number : row) {
      *end++ = char('0' + number);
      *end++ = ',';
    }
    return end;
  }
  for (const Number number : row) {
    end = std::to_chars(end, end + longest, number).ptr;
    *end++ = ',';
  }
  return end;
}

class MapWriter {
 public:
  MapWriter(const Export& item, std::string& out)
      : frame_(item.map.frame()), bounds_(frame_.bounds), path_(item.path), out_(out) {}

  void write(const Export& item, const std::string& config) {
    reserve(item.map);
    fmt::format_to(
        std::back_inserter(out_),
        FMT_COMPILE(R"({{"format":{},"seed":{},"size":[{},{}],"cell_size":{},"bounds":)"),
        map_format, to_json(item.map.seed().text()), frame_.size.width, frame_.size.height,
        frame_.cell_size);
    put(frame_.bounds);
    if (frame_.endless) out_ += R"(,"endless":true)";
    out_ += R"(,"layers":)";
    list(item.map.layers());
    if (const MapContext* around = item.map.surroundings()) put_surroundings(*around);
    out_.append(R"(,"meanings":)")
        .append(to_json(meanings_of(item.map)))
        .append(R"(,"metrics":)")
        .append(to_json(item.metrics))
        .append(R"(,"config":)")
        .append(config)
        .append("}\n");
  }

 private:
  /// Growing by doubling would, for a moment, hold a large map three times over.
  void reserve(const MapContext& map) {
    std::size_t bytes = 1 << 14;
    const auto cells = std::size_t(frame_.bounds.area());
    const auto digits = [](auto number) { return std::to_string(number).size() + 1; };
    for (const Layer& layer : map.layers()) {
      if (const auto* tiles = std::get_if<Tiles>(&layer.data))
        bytes += cells * digits(tiles->legend().size());
      if (layer.kind() == Kind::mask) bytes += cells * 2;
      if (layer.kind() == Kind::field) bytes += cells * 7;
    }
    if (out_.empty()) out_.reserve(bytes + bytes / 8);
  }

  /// As four strips round the window.
  void put_surroundings(const MapContext& around) {
    const Rect all = around.frame().bounds;
    const Rect inner = frame_.bounds;
    out_ += R"(,"surroundings":[)";
    for (const Rect strip :
         {Rect{all.x, all.y, all.width, inner.y - all.y},
          Rect{all.x, inner.y, inner.x - all.x, inner.height},
          Rect{inner.right(), inner.y, all.right() - inner.right(), inner.height},
          Rect{all.x, inner.bottom(), all.width, all.bottom() - inner.bottom()}}) {
      if (strip.empty()) continue;
      MapContext part(frame_.window(strip));
      for (const Layer& layer : around.layers()) paste(layer, part.add(layer.spec()));
      out_ += R"({"bounds":)";
      put(bounds_ = strip);
      out_ += R"(,"layers":)";
      list(part.layers());
      out_ += "},";
    }
    close_json(out_, ']');
  }

  template <class Items>
  void list(const Items& items) {
    out_ += '[';
    for (const auto& item : items) {
      put(item);
      out_ += ',';
    }
    close_json(out_, ']');
  }

  /// `row_at(y, ids)` gives a row of numbers, and may keep it in `ids`.
  template <class RowAt>
  void grid(RowAt row_at) {
    out_ += R"("data":[)";
    const auto width = std::size_t(bounds_.width);
    const int rows = int(least_shared_cells) / bounds_.width + 1;
    const auto bands = std::size_t((bounds_.height + rows - 1) / rows);
    append_in_order(out_, bands, [&](std::size_t band, std::string& out) {
      std::string text(width * longest, ' ');
      std::vector<TileId> ids(width);
      const int top = bounds_.y + int(band) * rows;
      for (int y = top; y < top + std::min(rows, bounds_.bottom() - top); ++y)
        out.append(text.data(), put_row(row_at(y, ids), text.data()));
    });
    close_json(out_, ']');
  }

  void content(const Tiles& tiles) {
    grid([&](int y, std::span<TileId> ids) {
      tiles.read_row(y, ids);
      return std::span<const TileId>(ids);
    });
  }

  void put(const Layer& layer) {
    out_ += to_json(header_of(layer));
    out_.back() = ',';
    is_drawn_ = layer.name == drawn_layer;
    std::visit([this](const auto& data) { this->content(data); }, layer.data);
    out_ += '}';
  }

  void content(const Mask& mask) {
    // A layer of one tile unpacks its rows quickly.
    Tiles tiles(bounds_);
    tiles.paint(mask, tiles.add({"set"}));
    content(tiles);
  }

  void content(const Field& field) {
    grid([&](int y, std::span<TileId> /*ids*/) { return field.row(y); });
  }

  void content(const Paths& paths) {
    out_ += R"("items":[)";
    for (std::size_t i = 0; i < paths.size(); ++i) {
      list(paths[i]);
      out_ += ',';
    }
    close_json(out_, ']');
  }

  template <class Item>
  void content(const std::vector<Item>& items) {
    out_ += R"("items":)";
    list(items);
  }

  void pair(std::int64_t a, std::int64_t b) {
    std::array<char, 48> text{};
    out_.append(text.data(), fmt::format_to(text.data(), FMT_COMPILE("[{},{}]"), a, b));
  }
  void put(Cell cell) { pair(cell.x, cell.y); }
  void put(Rect rect) {
    fmt::format_to(std::back_inserter(out_), FMT_COMPILE("[{},{},{},{}]"), rect.x, rect.y,
                   rect.width, rect.height);
  }
  void put(const Properties& row) {
    out_ += is_drawn_ ? to_json(tiled::with_origin(row, path_)) : to_json(row);
  }

  void put(const Point& point) {
    out_ += R"({"cell":)";
    put(point.cell);
    out_ += R"(,"pixel":)";
    // Far out in an endless world, these need more than 32 bits.
    const std::int64_t side = frame_.cell_size;
    pair(point.cell.x * side + side / 2, point.cell.y * side + side / 2);
    end_item(point.properties);
  }

  void put(const Region& region) {
    out_ += R"({"rect":)";
    put(region.rect);
    end_item(region.properties);
  }

  void end_item(const Properties& properties) {
    if (!properties.empty()) out_.append(R"(,"properties":)").append(to_json(properties));
    out_ += '}';
  }

  const Frame& frame_;
  /// Of the layers that are being written.
  Rect bounds_;
  const std::string& path_;
  std::string& out_;
  /// Whether the layer being written is `drawn`.
  bool is_drawn_ = false;
};

Writer prepare_json(const WriteOptions& options) {
  return [config = to_json(options.config.entries())](const Export& item, Written& out) {
    const std::size_t start = out.bytes.size();
    MapWriter(item, out.bytes).write(item, config);
    check_readable_json(item.map, std::string_view(out.bytes).substr(start));
  };
}

Drawing read(const Import& file) {
  const JsonDocument json =
      parse_json_document(decode_text(file.files(file.path, max_map_bytes), file.path), file.path);
  // Tiled saves its JSON maps as .json too.
  if (json.root.find("tilewidth"))
    return tiled::read_map(tiled::document_of(json, file.path, "map").document_element(), file);
  MapContext map = read_json_map(json, file.path, file.files.meanings).map;
  return MapFile{map.frame().endless ? as_finite(map) : std::move(map), true};
}

}  // namespace

void add_json(Registry& registry) {
  registry.add(Format{"json",
                      "Every layer and the resolved config, one line a map.",
                      {"json", "jsonl"},
                      true,
                      prepare_json,
                      read});
}

}  // namespace mapstage::formats
