#include "trace.hpp"

#include <fmt/format.h>

#include <chrono>

#include "console.hpp"
#include "inputs.hpp"
#include "outputs.hpp"

namespace mapstage::cli {

void run_traced(const Pipeline& pipeline, const Seed& seed, const WriteOptions& options,
                const std::string& folder, MapContext& map) {
  if (folder.empty()) throw ConfigError("--trace needs a folder, as in --trace steps");
  using Clock = std::chrono::steady_clock;
  const Writer png = builtin_formats().format("png").prepare(options);
  const auto name_of = [&](std::size_t index) {
    return fmt::format("{:02}_{}.png", index + 1, file_name_from(pipeline.steps()[index].id));
  };
  const std::string times_path = folder + "/times.txt";
  refuse_if_input(times_path);
  for (std::size_t index = 0; index < pipeline.steps().size(); ++index)
    refuse_if_input(folder + "/" + name_of(index));

  Clock::time_point start;
  std::string times;

  Hooks hooks;
  hooks.before_step = [&](std::size_t /*index*/) { start = Clock::now(); };
  hooks.after_step = [&](std::size_t index, const MapContext& so_far) {
    const std::chrono::duration<double, std::micro> took = Clock::now() - start;
    const Step& step = pipeline.steps()[index];
    const std::string name = name_of(index);
    const Export item{.map = so_far, .path = folder + "/" + name, .highlight = step.written()};
    Written picture;
    png(item, picture);
    save_file(item.path, picture.bytes);

    const std::string line = fmt::format("{:<28} {:>10.1f} µs", name, took.count());
    tell(line);
    times += line + "\n";
    save_file(times_path, times);
  };
  pipeline.run(seed, map, hooks);
}

}  // namespace mapstage::cli
