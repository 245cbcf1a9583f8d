// Base64 takes three bytes at a time. The header has two and a cell twelve, so after each row two
// bytes are left over, which start the first group of the next.
#include "godot/cell_text.hpp"

#include <algorithm>
#include <array>

#include "mapstage/base64.hpp"
#include "mapstage/parallel.hpp"

namespace mapstage {
namespace {

using LeftOver = std::array<char, TileMapData::header_bytes>;

/// Takes what was left over before the rows, and returns what is after them.
LeftOver append_rows(std::string& out, const TileMapData& data, int top, int rows, LeftOver left) {
  const Rect bounds = data.plane().bounds();
  std::vector<std::uint8_t> row(left.size() + TileMapData::cell_bytes * std::size_t(bounds.width));
  char* const bytes = reinterpret_cast<char*>(row.data());
  for (int y = top; y < std::min(top + rows, bounds.bottom()); ++y) {
    const std::size_t whole = data.write(y, 1, row) - left.size();
    std::ranges::copy(left, bytes);
    append_base64(out, {bytes, whole});
    std::copy_n(bytes + whole, left.size(), left.begin());
  }
  return left;
}

}  // namespace

void append_cells(std::string& out, const TileMapData& data) {
  const Rect bounds = data.plane().bounds();
  const auto threads =
      std::min<std::int64_t>(2 * bounds.area() / least_shared_cells, thread_limit());
  std::vector<TileMapData> copies{data};
  while (std::ssize(copies) < threads) copies.push_back(data.unshared());
  const int rows = int(least_shared_cells / 2 / bounds.width) + 1;
  LeftOver left{};
  std::vector<std::string> texts(copies.size());
  std::vector<LeftOver> ends(copies.size());
  for (int top = bounds.y; top < bounds.bottom(); top += rows * int(copies.size())) {
    if (copies.size() == 1) {
      left = append_rows(out, copies[0], top, rows, left);
      continue;
    }
    parallel_for(copies.size(), [&](std::size_t band) {
      std::string text = std::move(texts[band]);
      text.clear();
      ends[band] = append_rows(text, copies[band], top + rows * int(band), rows, {});
      texts[band] = std::move(text);
    });
    for (std::size_t band = 0; band < copies.size(); ++band) {
      const std::string_view text = texts[band];
      if (text.empty()) continue;
      // The band could not know how its first group starts.
      std::string group = from_base64(text.substr(0, 4)).value_or("");
      append_base64(out, group.replace(0, left.size(), left.data(), left.size()));
      out += text.substr(4);
      left = ends[band];
    }
  }
  append_base64(out, {left.data(), left.size()});
}

}  // namespace mapstage
