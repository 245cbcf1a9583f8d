#include "wfc/support/wave.hpp"

#include <algorithm>

namespace mapstage::stages::wfc {

void Wave::reset(Size size, const Rules& rules, std::size_t count) {
  size_ = size;
  words_ = rules.words();
  sets_.assign(std::size_t(area().grown(1).area()) * words_, 0);
  for (std::size_t pattern = 0; pattern < count; ++pattern) insert(at({0, 0}), pattern);
  Word* top = at({0, 0}).data();
  const std::size_t length = std::size_t(size.width) * words_;
  for (std::size_t i = words_; i < length; ++i) top[i] = top[i - words_];
  for (int y = 1; y < size.height; ++y) std::copy_n(top, length, at({0, y}).data());
}

}  // namespace mapstage::stages::wfc
