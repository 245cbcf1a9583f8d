#include "support/maps.hpp"

namespace mapstage::test {
namespace {

class Drawn final : public Stage {
 public:
  static About about() { return {"drawn", 1, "Terrain drawn as text."}; }

  explicit Drawn(Declaration& declaration) : Stage(declaration) {
    declaration.starts_map({{int(rows_.at(0).size()), int(rows_.size())}});
    for (const std::string& row : rows_) {
      if (!cost_ && row.find_first_of("123456789") != std::string::npos)
        cost_ = declaration.creates<Field>("cost");
    }
  }

  void run(Run& run) const override {
    for (int y = 0; y < run.frame().size.height; ++y) {
      for (int x = 0; x < run.frame().size.width; ++x) {
        const char c = rows_[y].at(x);
        run[grass_].set({x, y}, run[grass_].id("grass"));
        if (c == '#') run[walls_].set({x, y}, run[walls_].id("wall"));
        run[walkable_].set({x, y}, c != '#');
        if (c == 'E' || c == 'P') run[c == 'E' ? enemy_ : player_].push_back({{x, y}});
        if (cost_) run[*cost_].set({x, y}, c >= '1' && c <= '9' ? c - '0' : 1);
      }
    }
  }

 private:
  std::vector<std::string> rows_ =
      declare().setting("rows", ListOf{Text{}}, Value::List{"EP"}, "The terrain.");
  Writes<Points> enemy_ = declare().creates<Points>("enemy_start");
  Writes<Points> player_ = declare().creates<Points>("player_start");
  Writes<Tiles> grass_ = declare().creates<Tiles>("grass");
  Writes<Tiles> walls_ = declare().creates<Tiles>("walls");
  Writes<Mask> walkable_ = declare().creates<Mask>("walkable");
  std::optional<Writes<Field>> cost_;
};

}  // namespace

const Registry& registry() {
  static const Registry all = builtin_registry();
  return all;
}

Pipeline pipeline_of(std::string_view name, const std::vector<std::string>& overrides) {
  Config config = load_config(name);
  for (const std::string& assignment : overrides) apply_override(config, assignment);
  return {config, registry()};
}

FileReader reader_of(Files files) {
  return [files = std::move(files)](const std::string& path, std::size_t limit) {
    if (!files.contains(path)) throw ConfigError("cannot read " + path);
    check_file_size(path, files.at(path).size(), limit);
    return files.at(path);
  };
}

Inputs inputs_of(FileReader files) {
  return {std::move(files), registry().meanings(), registry().formats()};
}

Pipeline pipeline_from(std::string_view yaml, const Files& files) {
  Registry with_drawn = registry();
  if (contains(yaml, "drawn")) with_drawn.add<Drawn>();
  return {parse_config(yaml, "test.yaml", reader_of(files)), with_drawn};
}

std::string picture(const MapContext& map) {
  return "seed " + map.seed().text() + "\n" + write_map(map, "ascii").bytes;
}

Mask mask_from(const std::vector<std::string>& rows) {
  Mask mask({0, 0, int(rows.at(0).size()), int(rows.size())});
  for (int y = 0; y < mask.bounds().height; ++y) {
    for (int x = 0; x < mask.bounds().width; ++x) mask.set({x, y}, rows[y].at(x) == '#');
  }
  return mask;
}

}  // namespace mapstage::test
