// The requests that are being worked on: how many, for how long, and which are no longer wanted.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace mapstage::preview {

/// Too much is being worked on. The same request may succeed later.
class Busy : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Jobs {
 public:
  /// Counts as running for as long as it lives.
  class Job {
   public:
    /// The page chooses the name. Throws Busy, or Cancelled if that came first.
    Job(Jobs& jobs, std::string name);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    void limit_to(std::chrono::seconds time) { deadline_ = Clock::now() + time; }
    bool overdue() const { return deadline_ && Clock::now() > *deadline_; }
    bool should_stop() const { return cancelled_ || overdue(); }

   private:
    friend Jobs;
    using Clock = std::chrono::steady_clock;

    Jobs& jobs_;
    std::string name_;
    std::atomic<bool> cancelled_ = false;
    std::optional<Clock::time_point> deadline_;
  };

  void cancel(const std::string& name);

 private:
  std::mutex mutex_;
  std::vector<Job*> running_;
  /// The latest names, since a cancellation can overtake its request.
  std::deque<std::string> cancelled_;
};

}  // namespace mapstage::preview
