#include "calls.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <vector>

namespace mapstage::python {
namespace {

using Raised = std::pair<std::thread::id, py::error_already_set>;

/// The exceptions on their way from a callback to the call that it cancelled. The GIL guards it. It
/// is never destroyed, since Python has ended by then.
std::vector<Raised>& raised() {
  static auto& waiting = *new std::vector<Raised>();
  return waiting;
}

py::object error_class(const char* name) {
  return py::module_::import("mapstage.errors").attr(name);
}

[[noreturn]] void raise_again() {
  // This thread's own, if it has one. Otherwise it came from a worker of this call.
  const auto own = std::ranges::find(raised(), std::this_thread::get_id(), &Raised::first);
  if (raised().empty()) throw std::runtime_error("a stage cancelled the call");
  const py::error_already_set error = (own == raised().end() ? raised().back() : *own).second;
  raised().clear();
  throw py::error_already_set(error);
}

}  // namespace

void check(mapstage_status status) {
  if (status == MAPSTAGE_OK) return;
  if (status == MAPSTAGE_CANCELLED) raise_again();
  if (status == MAPSTAGE_OUT_OF_MEMORY) throw std::bad_alloc();
  const std::string message = mapstage_error();
  const py::object type = status == MAPSTAGE_BAD_ARGUMENT
                              ? py::reinterpret_borrow<py::object>(PyExc_ValueError)
                          : status == MAPSTAGE_CONFIG_ERROR ? error_class("ConfigError")
                          : status == MAPSTAGE_OUTPUT_ERROR ? error_class("OutputError")
                                                            : error_class("GenerationError");
  PyErr_SetObject(type.ptr(), py::bytes(message).attr("decode")("utf-8", "replace").ptr());
  throw py::error_already_set();
}

mapstage_status call_python(const std::function<void()>& call) {
  const py::gil_scoped_acquire held;
  try {
    call();
    return MAPSTAGE_OK;
  } catch (py::error_already_set& error) {
    if (error.matches(error_class("GenerationError")))
      return mapstage_fail(std::string(py::str(error.value())).c_str());
    raised().emplace_back(std::this_thread::get_id(), std::move(error));
    return MAPSTAGE_CANCELLED;
  } catch (const std::exception& error) {
    return mapstage_fail(error.what());
  }
}

std::int32_t is_interrupted(void* /*unused*/) {
  // Taking the GIL may mean a wait, and even the clock is slow beside a small stage.
  using Clock = std::chrono::steady_clock;
  thread_local unsigned calls = 0;
  thread_local Clock::time_point next;
  if (++calls % 16 != 0 || Clock::now() < next) return 0;
  next = Clock::now() + std::chrono::milliseconds(100);
  return call_python([] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
}

}  // namespace mapstage::python
