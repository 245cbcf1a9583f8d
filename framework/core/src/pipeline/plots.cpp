#include "plots.hpp"

#include <fmt/format.h>

#include "mapstage/parallel.hpp"
#include "window.hpp"

namespace mapstage {
namespace {

struct Memory {
  /// By the index of the step that found them.
  std::map<std::size_t, std::vector<Plot>> plots;
  Window window;
};

/// Calls `work` with a turn of its own for each plot.
template <class Work>
void for_each_plot(std::span<const Plot> plots, const Step& step, Run& run, Work work) {
  Window& window = run.scratch<Memory>().window;
  window.begin();
  for (std::size_t i = 0; i < plots.size(); ++i) {
    run.checkpoint();
    window.open(run.map(), plots[i], step);
    // Which plots an endless world shows depends on the window, so there they go by position.
    Run inner = run.in_plot(window.map(), {&run, &window.cells(), window.origin(), plots[i].alone},
                            run.frame().endless ? place_key(window.origin()) : i);
    try {
      work(inner, window);
    } catch (const FinalError&) {
      throw;
    } catch (const GenerationError& error) {
      const Rect box = plots[i].cells.bounds();
      if (box == run.frame().area()) throw;
      run.fail(fmt::format("in the {}×{} cells at ({}, {}), {}", box.width, box.height, box.x,
                           box.y, error.cause()));
    }
  }
  window.end(run.map());
}

/// A step need not do anything in any plot, but a way that places wait for cannot be left out.
void check_left_out(const Step& step, const Run& run) {
  for (const LayerUse& use : step.layers) {
    if (use.access != Access::creates || use.kind != Kind::paths) continue;
    const Layer& layer = run.layer(use.slot.value());
    if (layer.role != Role::way || layer.sources.empty() || !std::get<Paths>(layer.data).empty())
      continue;
    if (const auto* starts = run.map().find<Points>(layer.sources[0]); starts && !starts->empty())
      run.fail(layer.sources[0] + " is outside within or each, and so gets no route");
  }
}

}  // namespace

void run_in_plots(const Step& step, std::size_t index, Run& run) {
  auto& known = run.scratch<Memory>().plots;
  if (step.division && step.group) {
    std::vector<Plot>& own = known[index] = {};
    for_each_plot(known[*step.group], step, run, [&](Run& inner, Window& window) {
      for (const Plot& plot : step.division(inner)) own.push_back(window.outside(plot));
      window.close(run.map(), step);
    });
  } else if (step.division) {
    known[index] = step.division(run);
  }
  if (step.is_group) return;
  const std::vector<Plot>& plots = known[step.division ? index : step.group.value()];
  for_each_plot(plots, step, run, [&](Run& inner, Window& window) {
    if (step.own_size) window.clear();
    step.stage->run_on(thread_limit(), inner);
    if (step.own_size) window.fit(step, *step.own_size);
    window.close(run.map(), step);
  });
  if (!run.frame().endless) check_left_out(step, run);
}

std::vector<Plot>& plots_of_step(const MapContext& map, std::size_t index) {
  return map.scratch<Memory>().plots[index];
}

}  // namespace mapstage
