// A plugin that reads drawings through its host's formats, and adds a format of its own.
#include <mapstage/drawing.hpp>
#include <mapstage/plugins.hpp>

using namespace mapstage;

namespace {

class Trace final : public Stage {
 public:
  static About about() { return {"trace", 1, "Marks the cells that block in a drawing."}; }
  using Stage::Stage;

  void run(Run& run) const override {
    if (!grid_) run.fail("there is no drawing: give file or rows");
    for (int y = 0; y < grid_->size.height; ++y) {
      for (int x = 0; x < grid_->size.width; ++x)
        run[traced_].set({x, y}, grid_->at({x, y}).blocks);
    }
  }

 private:
  std::optional<Grid> grid_ = declare_grid(declare(), declare().files());
  Writes<Mask> traced_ = declare().creates<Mask>("traced");
};

void write_walls(const Export& item, Written& out) {
  const Size size = item.map.frame().size;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      out.bytes += item.map.mask(Role::walkable)->test({x, y}) ? '-' : 'X';
    out.bytes += '\n';
  }
}

Drawing read_walls(const Import& file) {
  std::string rows = file.files(file.path, max_grid_bytes);
  for (char& c : rows) c = c == 'X' ? '#' : c == '-' ? '.' : c;
  return parse_text_grid(rows, file.legend, file.files.meanings, file.path);
}

void add_drawing(Registry& registry) {
  registry.add<Trace>();
  registry.add(Format{.name = "walls",
                      .summary = "An X for each cell that blocks.",
                      .extensions = {"walls"},
                      .prepare = [](const WriteOptions& /*options*/) { return write_walls; },
                      .read = read_walls});
}

}  // namespace

MAPSTAGE_PLUGIN(add_drawing)
