#include "jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapstage/errors.hpp"

namespace mapstage::preview {
namespace {

/// One page asks for at most six things at once.
constexpr std::size_t max_running = 12;
constexpr std::size_t remembered = 64;

}  // namespace

Jobs::Job::Job(Jobs& jobs, std::string name) : jobs_(jobs), name_(std::move(name)) {
  const std::lock_guard lock(jobs.mutex_);
  if (std::count(jobs.cancelled_.begin(), jobs.cancelled_.end(), name_) != 0) throw Cancelled();
  if (jobs.running_.size() == max_running) {
    throw Busy(fmt::format("the preview is at its limit of {} tasks at once: try again in a moment",
                           max_running));
  }
  jobs.running_.push_back(this);
}

Jobs::Job::~Job() {
  const std::lock_guard lock(jobs_.mutex_);
  std::erase(jobs_.running_, this);
}

void Jobs::cancel(const std::string& name) {
  const std::lock_guard lock(mutex_);
  for (Job* job : running_) {
    if (job->name_ == name) job->cancelled_ = true;
  }
  cancelled_.push_back(name);
  if (cancelled_.size() > remembered) cancelled_.pop_front();
}

}  // namespace mapstage::preview
