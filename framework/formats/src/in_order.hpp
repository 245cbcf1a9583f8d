// A long text whose parts are written on all cores.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "mapstage/parallel.hpp"

namespace mapstage {

/// Appends `count` parts to `out`. `write(index, text)` appends one to `text`, on any thread, and
/// must not look at what is there. Only a few parts for each thread are held at a time.
template <class Write>
void append_in_order(std::string& out, std::size_t count, const Write& write) {
  const auto threads = std::size_t(thread_limit());
  if (std::min(count, threads) == 1) {
    for (std::size_t index = 0; index < count; ++index) write(index, out);
    return;
  }
  std::vector<std::string> texts(std::min(count, 4 * threads));
  for (std::size_t first = 0; first < count; first += texts.size()) {
    texts.resize(std::min(texts.size(), count - first));
    parallel_for(texts.size(), [&](std::size_t i) {
      // Strings that lie side by side share a cache line, which each append would write to.
      std::string text = std::move(texts[i]);
      text.clear();
      write(first + i, text);
      texts[i] = std::move(text);
    });
    for (const std::string& text : texts) out += text;
  }
}

}  // namespace mapstage
