// A plugin that has the fault named in the variable ODD_FAULT, or none.
#include <cstdlib>

#include "mapstage/parallel.hpp"
#include "mapstage/plugins.hpp"

using namespace mapstage;

namespace {

bool has_fault(std::string_view name) {
  const char* fault = std::getenv("ODD_FAULT");
  return fault && fault == name;
}

class Odd final : public Stage {
 public:
  static About about() { return {has_fault("duplicate") ? "grass" : "odd", 1, "Marks a cell."}; }

  explicit Odd(Declaration& declaration) : Stage(declaration) {
    if (has_fault("setup")) throw std::runtime_error("no licence");
  }

  void run(Run& run) const override {
    if (has_fault("run")) throw std::runtime_error("out of marks");
    if (has_fault("number")) throw 3;
    if (has_fault("fail")) run.fail("this seed is unlucky");
    if (has_fault("threads")) run.fail("threads: " + std::to_string(thread_limit()));
    if (has_fault("memory") && run.random().chance(0.9)) throw std::bad_alloc();
    run[marks_].push_back({{x_, 0}});
  }

 private:
  int x_ = declare().setting("x", Integer{0, 9}, 4, "The column of the mark.");
  Writes<Points> marks_ = declare().creates<Points>("marks");
};

void add_odd(Registry& registry) {
  if (has_fault("add")) throw std::runtime_error("not today");
  registry.add<Odd>();
  registry.add(Metric{"mark_x", "The mark's column.", {{"marks", Kind::points}}, [](auto& map) {
                        return map.template get<Points>("marks").front().cell.x;
                      }});
}

}  // namespace

extern "C" MAPSTAGE_EXPORT const PluginInfo* mapstage_plugin() {
  static PluginInfo info;
  // A host that calls into a plugin which does not match crashes on this null.
  if (has_fault("abi")) {
    info = {.abi = 999, .toolchain = nullptr};
  } else if (has_fault("toolchain")) {
    info.toolchain = "another library";
  } else if (has_fault("layout")) {
    ++info.layout;
  } else {
    info.add = add_odd;
  }
  return &info;
}
