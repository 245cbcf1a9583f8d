#include "calls.hpp"

#include <chrono>
#include <utility>

namespace mapstage::python {
namespace {

/// That of the innermost call that this thread is in. Null on the library's own threads.
thread_local Raised* raised_here = nullptr;

py::object error_class(const char* name) {
  return py::module_::import("mapstage.errors").attr(name);
}

}  // namespace

void check(mapstage_status status) {
  if (status == MAPSTAGE_OK) return;
  if (status == MAPSTAGE_CANCELLED) throw std::runtime_error("a stage cancelled the call");
  const std::string message = mapstage_error();
  const py::object type =
      status == MAPSTAGE_BAD_ARGUMENT    ? py::reinterpret_borrow<py::object>(PyExc_ValueError)
      : status == MAPSTAGE_OUT_OF_MEMORY ? py::reinterpret_borrow<py::object>(PyExc_MemoryError)
      : status == MAPSTAGE_CONFIG_ERROR  ? error_class("ConfigError")
      : status == MAPSTAGE_OUTPUT_ERROR  ? error_class("OutputError")
                                         : error_class("GenerationError");
  PyErr_SetObject(type.ptr(), py::bytes(message).attr("decode")("utf-8", "replace").ptr());
  throw py::error_already_set();
}

void check_released(const std::function<mapstage_status()>& call, Raised* on_workers) {
  Raised own;
  Raised& raised = on_workers ? *on_workers : own;
  mapstage_status status = MAPSTAGE_OK;
  {
    const py::gil_scoped_release released;
    Raised* const outer = std::exchange(raised_here, &raised);
    status = call();
    raised_here = outer;
  }
  if (raised) throw *std::exchange(raised, std::nullopt);
  check(status);
}

mapstage_status call_python(const std::function<void()>& call, Raised* on_workers) {
  const py::gil_scoped_acquire held;
  try {
    call();
    return MAPSTAGE_OK;
  } catch (py::error_already_set& error) {
    if (error.matches(error_class("GenerationError")))
      return mapstage_fail(std::string(py::str(error.value())).c_str());
    if (Raised* raised = raised_here ? raised_here : on_workers; raised && !*raised)
      *raised = std::move(error);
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
  const auto check_signals = [] {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  };
  // Python handles signals only on its main thread, which is no worker.
  return raised_here ? call_python(check_signals, nullptr) : 0;
}

}  // namespace mapstage::python
