#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

namespace mapstage {

/// What a writer made for the last map, which the next is likely to need too. Thread-safe.
template <class Made>
class LastMade {
 public:
  template <class Make>
  std::shared_ptr<const Made> get(std::uint64_t key, Make make) {
    const std::lock_guard lock(mutex_);
    if (!made_ || key != key_) made_ = std::make_shared<const Made>(make());
    key_ = key;
    return made_;
  }

 private:
  std::mutex mutex_;
  std::uint64_t key_ = 0;
  std::shared_ptr<const Made> made_;
};

}  // namespace mapstage
