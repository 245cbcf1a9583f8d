#include "progress.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "console.hpp"

namespace mapstage::cli {

Progress::Progress(double total) : total_(total), enabled_(message_columns() > 0) {}

void Progress::advance(double maps) {
  done_ += maps;
  if (!enabled_) return;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;
  constexpr int width = 24;
  const int filled = int(width * std::min(done_ / total_, 1.0));
  const double rate = done_ / std::chrono::duration<double>(now - start_).count();
  const std::string bar =
      fmt::format("[{:#<{}}{:-<{}}] {:3.0f}%  {:.0f} maps/s  {:.0f} s left", "", filled, "",
                  width - filled, 100 * done_ / total_, rate, (total_ - done_) / rate);
  std::fputs(fmt::format("\r{:<72}", bar).c_str(), stderr);
  visible_ = true;
}

void Progress::erase() {
  if (visible_) std::fprintf(stderr, "\r%72s\r", "");
  visible_ = false;
}

WatchedSurvey::WatchedSurvey(SeedRange seeds, int jobs, double maps_a_seed)
    : progress_(seeds.count() * maps_a_seed),
      survey_{seeds, jobs,
              [this, maps_a_seed](double done) { progress_.advance(done * maps_a_seed); },
              interrupted} {
  catch_interrupt();
}

}  // namespace mapstage::cli
