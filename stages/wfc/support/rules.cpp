#include "wfc/support/rules.hpp"

#include <algorithm>

namespace mapstage::stages::wfc {

Rules::Rules(std::span<const double> weights, const Adjacency& adjacency)
    : words_(adjacency.words_) {
  const Word* word = adjacency.sets_.data();
  for (const double weight : weights) {
    weights_.push_back(std::max(weight, 1e-280));
    for (std::size_t place = 0; place < 4 * words_; ++place, ++word) {
      if (*word != 0) entries_.push_back({place, *word});
    }
    starts_.push_back(entries_.size());
  }
}

}  // namespace mapstage::stages::wfc
