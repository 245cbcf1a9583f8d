// mapstage._native: the handles of mapstage.h. The package's Python gives them their interface.
#include <list>

#include "calls.hpp"

namespace mapstage::python {
namespace {

struct Registry {
  Owned<mapstage_registry> handle;
  std::unique_ptr<Raised> on_workers = std::make_unique<Raised>();
  /// Those of its stages and metrics.
  std::list<Callback> callbacks{};

  /// The `user` for a function.
  Callback* keep(const py::function& function) {
    return &callbacks.emplace_back(Callback{function, on_workers.get()});
  }
};

template <class Handle>
struct Made {
  Owned<Handle> handle;
  std::shared_ptr<Maker> maker;
};
using Pipeline = Made<mapstage_pipeline>;
using World = Made<mapstage_world>;

Registry new_registry() {
  mapstage_registry* made = nullptr;
  check(mapstage_registry_new(&made));
  Registry registry{Owned<mapstage_registry>(made)};
  check(mapstage_set_cancel(made, is_interrupted, nullptr));
  return registry;
}

void bind_registry(py::module_& module) {
  py::class_<Registry>(module, "Registry")
      .def(py::init(&new_registry))
      .def("load_plugin",
           [](Registry& self, const std::string& path) {
             check(mapstage_load_plugin(self.handle.get(), path.c_str()));
           })
      .def("add_file",
           [](Registry& self, const std::string& path, const std::string& bytes) {
             check(mapstage_add_file(self.handle.get(), path.c_str(), bytes.data(), bytes.size()));
           })
      .def("add_stage",
           [](Registry& self, const std::string& declaration, const py::function& function) {
             check(mapstage_add_stage(self.handle.get(), declaration.c_str(), run_stage,
                                      self.keep(function)));
           })
      .def("add_metric",
           [](Registry& self, const std::string& declaration, const py::function& function) {
             check(mapstage_add_metric(self.handle.get(), declaration.c_str(), measure_map,
                                       self.keep(function)));
           })
      .def("describe",
           [](const Registry& self) {
             return text_from(
                 [&](char** json) { return mapstage_describe(self.handle.get(), json); });
           })
      .def("pipeline",
           [](const py::object& self, const std::string& config, const std::string& changes) {
             const mapstage_registry* registry = self.cast<Registry&>().handle.get();
             mapstage_pipeline* made = nullptr;
             check_released([&] {
               return mapstage_pipeline_new(registry, config.c_str(), changes.c_str(), &made);
             });
             return Pipeline{Owned<mapstage_pipeline>(made), std::make_shared<Maker>(Maker{self})};
           })
      .def("bench", [](const Registry& self, const std::string& config, const std::string& changes,
                       const std::string& options) {
        return text_from(
            [&](char** report) {
              return mapstage_bench(self.handle.get(), config.c_str(), changes.c_str(),
                                    options.c_str(), report);
            },
            self.on_workers.get());
      });
}

void bind_makers(py::module_& module) {
  py::class_<Pipeline>(module, "Pipeline")
      .def("generate",
           [](const Pipeline& self, const char* seed) {
             Map map(self.maker);
             check_released([&] { return mapstage_generate(self.handle.get(), seed, map.own()); });
             return map;
           })
      .def("resolved",
           [](const Pipeline& self) {
             return text_from(
                 [&](char** json) { return mapstage_resolved(self.handle.get(), json); });
           })
      .def("search",
           [](const Pipeline& self, const std::string& options) {
             return text_from(
                 [&](char** report) {
                   return mapstage_search(self.handle.get(), options.c_str(), report);
                 },
                 self.maker->registry.cast<Registry&>().on_workers.get());
           })
      .def("world", [](const Pipeline& self, const char* seed) {
        mapstage_world* made = nullptr;
        check_released([&] { return mapstage_world_new(self.handle.get(), seed, &made); });
        return World{Owned<mapstage_world>(made),
                     std::make_shared<Maker>(Maker{self.maker->registry})};
      });
  py::class_<World>(module, "World")
      .def("start",
           [](const World& self) {
             mapstage_cell start{};
             check_released([&] { return mapstage_world_start(self.handle.get(), &start); });
             return tuple_of(start);
           })
      .def("window", [](const World& self, std::int32_t x, std::int32_t y, std::int32_t width,
                        std::int32_t height) {
        const mapstage_rect window{x, y, width, height};
        Map map(self.maker);
        check_released([&] { return mapstage_window(self.handle.get(), &window, map.own()); });
        return map;
      });
}

}  // namespace
}  // namespace mapstage::python

PYBIND11_MODULE(_native, module) {
  using namespace mapstage::python;
  module.attr("version") = mapstage_version();
  module.def("set_threads", [](std::int32_t threads) { check(mapstage_set_threads(threads)); });
  bind_maps(module);
  bind_callbacks(module);
  bind_makers(module);
  bind_registry(module);
}
