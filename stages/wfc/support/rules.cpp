#include "wfc/support/rules.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace mapstage::stages::wfc {

Rules::Rules(std::span<const double> weights, const Adjacency& adjacency)
    : words_(adjacency.words_), entries_(weights.size()) {
  for (const double weight : weights) weights_.push_back(std::max(weight, 1e-280));
  for (std::size_t side = 0; side < 4; ++side) {
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (std::size_t pattern = 0; pattern < count(); ++pattern) {
      const auto set = std::span(adjacency.sets_).subspan((pattern * 4 + side) * words_, words_);
      if (std::size_t(std::ranges::count(set, 0)) + 1 >= words_) {
        const auto word = std::size_t(std::ranges::max_element(set) - set.begin());
        entries_[pattern][side] = {side * words_ + word, set[word]};
        continue;
      }
      const std::string_view bytes(reinterpret_cast<const char*>(set.data()), set.size_bytes());
      const std::size_t number = numbers.try_emplace(bytes, long_sides_.size()).first->second;
      if (number == long_sides_.size()) {
        long_sets_.insert(long_sets_.end(), set.begin(), set.end());
        long_sides_.push_back(side);
      }
      entries_[pattern][side] = {4 * words_ + number / 64, Word{1} << (number % 64)};
    }
  }
}

void Rules::find_beside(std::span<const Word> patterns, std::vector<Word>& sides) const {
  // A copy, since the compiler must assume that writing a word changes the member.
  const std::size_t words = words_;
  sides.assign(4 * words + (long_sides_.size() + 63) / 64, 0);
  for_each_in(patterns, [&](std::size_t pattern) {
    for (const Entry& entry : entries_[pattern]) sides[entry.place] |= entry.bits;
  });
  for_each_in(std::span(sides).subspan(4 * words), [&](std::size_t number) {
    Word* __restrict to = &sides[long_sides_[number] * words];
    const Word* __restrict from = &long_sets_[number * words];
    for (std::size_t i = 0; i < words; ++i) to[i] |= from[i];
  });
}

}  // namespace mapstage::stages::wfc
