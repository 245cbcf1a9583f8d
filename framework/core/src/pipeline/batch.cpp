#include "mapstage/batch.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include "mapstage/parallel.hpp"

namespace mapstage {
namespace {

class Batch {
 public:
  Batch(SeedRange seeds, std::uint64_t chunk_size, std::size_t window, const ChunkWork& work)
      : seeds_(seeds),
        chunk_size_(chunk_size),
        last_chunk_((seeds.last - seeds.first) / chunk_size),
        work_(work),
        finished_(window) {}

  void work_until_done() {
    MapContext map;
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [this] { return over_ || started_ - delivered_ < finished_.size(); });
      if (over_) return;
      const std::uint64_t chunk = started_++;
      if (chunk == last_chunk_) end();
      lock.unlock();
      Delivery delivery = work_on(chunk, map);
      lock.lock();
      finished_[chunk % finished_.size()] = std::move(delivery);
      deliver(lock);
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Delivery work_on(std::uint64_t chunk, MapContext& map) const {
    const std::uint64_t first = seeds_.first + chunk * chunk_size_;
    try {
      return work_({first, chunk == last_chunk_ ? seeds_.last : first + chunk_size_ - 1}, map);
    } catch (...) {
      return [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  }

  /// Delivers every chunk whose turn has come. The next slot stays empty while one is under way,
  /// which keeps other threads out without holding the lock.
  void deliver(std::unique_lock<std::mutex>& lock) {
    while (!error_) {
      const std::optional<Delivery> delivery =
          std::exchange(finished_[delivered_ % finished_.size()], std::nullopt);
      if (!delivery) return;
      std::exception_ptr error;
      lock.unlock();
      try {
        if (*delivery) (*delivery)();
      } catch (...) {
        error = std::current_exception();
      }
      lock.lock();
      error_ = std::move(error);
      ++delivered_;
      error_ ? end() : room_.notify_all();
    }
  }

  void end() {
    over_ = true;
    room_.notify_all();
  }

  const SeedRange seeds_;
  const std::uint64_t chunk_size_;
  const std::uint64_t last_chunk_;
  const ChunkWork& work_;

  std::mutex mutex_;
  std::condition_variable room_;
  /// A ring of the chunks that are done but not yet delivered. Its size bounds the memory.
  std::vector<std::optional<Delivery>> finished_;
  std::uint64_t started_ = 0;
  std::uint64_t delivered_ = 0;
  /// No more chunks are to be started.
  bool over_ = false;
  std::exception_ptr error_;
};

}  // namespace

SeedRange SeedRange::parse(std::string_view text) {
  const auto read = [](std::string_view digits, std::uint64_t& number) {
    if (digits.empty()) return false;
    const Seed seed = Seed::parse(digits);
    number = seed.number();
    return seed.text() == std::to_string(number);
  };
  SeedRange range;
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos || !read(text.substr(0, dots), range.first) ||
      !read(text.substr(dots + 2), range.last)) {
    throw ConfigError(fmt::format("{} is no range of seeds: give two numbers, as in 1..100", text));
  }
  if (range.first > range.last) {
    throw ConfigError(
        fmt::format("the range {} runs backwards: write {}..{}", text, range.last, range.first));
  }
  return range;
}

void run_batch(SeedRange seeds, std::uint64_t chunk_size, int jobs, const ChunkWork& work) {
  chunk_size = std::max<std::uint64_t>(chunk_size, 1);
  const std::uint64_t helpers =
      std::min(std::uint64_t(std::max(jobs, 1) - 1), (seeds.last - seeds.first) / chunk_size);
  Batch batch(seeds, chunk_size, std::size_t(4 * (helpers + 1)), work);
  const auto take_part = [&] {
    const ThreadLimit share(jobs / int(helpers + 1));
    batch.work_until_done();
  };
  {
    // The destructor of each waits for its thread. libc++ has no std::jthread.
    std::vector<std::future<void>> threads;
    try {
      for (std::uint64_t i = 0; i < helpers; ++i)
        threads.push_back(std::async(std::launch::async, take_part));
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The system has no more threads, or on the web perhaps none. The rest do the work.
    }
    take_part();
    for (std::future<void>& thread : threads) thread.get();
  }
  batch.rethrow();
}

std::uint64_t chunk_size_for(const Frame& frame) {
  constexpr std::int64_t cells_in_chunk = 1 << 18;
  return std::uint64_t(std::clamp<std::int64_t>(cells_in_chunk / frame.bounds.area(), 1, 256));
}

}  // namespace mapstage
