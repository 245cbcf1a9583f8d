#include "wfc/support/wave.hpp"

#include <algorithm>

namespace mapstage::stages::wfc {

void Wave::reset(Surface surface, const Rules& rules, std::size_t count) {
  surface_ = surface;
  const Size size = surface.size;
  words_ = rules.words();
  sets_.assign(std::size_t(area().grown(1).area()) * words_, 0);
  for (std::size_t pattern = 0; pattern < count; ++pattern) insert(at({0, 0}), pattern);
  Word* top = at({0, 0}).data();
  const std::size_t length = std::size_t(size.width) * words_;
  for (std::size_t i = words_; i < length; ++i) top[i] = top[i - words_];
  for (int y = 1; y < size.height; ++y) std::copy_n(top, length, at({0, y}).data());
}

std::vector<std::uint32_t> Wave::homes() const {
  std::vector<std::uint32_t> homes(surface_.joins_x || surface_.joins_y ? end() : 0);
  for (std::uint32_t i = 0; i < homes.size(); ++i) homes[i] = index(surface_.wrapped(cell(i)));
  return homes;
}

}  // namespace mapstage::stages::wfc
