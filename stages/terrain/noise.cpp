#include "mapstage/perlin.hpp"
#include "mapstage/registry.hpp"

namespace mapstage::stages {
namespace {

/// The largest whole number whose square is at most `square`.
std::int64_t whole_root(std::int64_t square) {
  std::int64_t root = 0;
  for (std::int64_t bit = std::int64_t{1} << 30; bit != 0; bit >>= 1) {
    if ((root + bit) * (root + bit) <= square) root += bit;
  }
  return root;
}

class NoiseStage final : public Stage {
 public:
  static About about() {
    return {"noise", 1,
            "Fills a field with smooth Perlin noise from 0 to 1000, such as height or moisture. "
            "Half the values lie between 400 and 600, and four fifths between 300 and 700."};
  }

  explicit NoiseStage(Declaration& declaration) : Stage(declaration) {
    declaration.reaches(0);
    if (unit_ != "cells") declaration.needs_whole_map("scale_unit", "percent", "count in cells");
    if (island_ > 0) declaration.needs_whole_map("island", "an island", "leave it out");
    const Size size = declaration.frame().size;
    double spacing = unit_ == "cells" ? scale_ : scale_ * std::min(size.width, size.height) / 100;
    double amplitude = 1 << 20;
    std::int64_t power = 0;
    for (int i = 0; i < count_; ++i) {
      // A lattice finer than the cells adds nothing more, so the spacing stops at one cell.
      octaves_.push_back(
          {.step = std::uint64_t(0x1p32 / std::max(spacing, 1.0)), .amplitude = int(amplitude)});
      power += std::int64_t(amplitude) * std::int64_t(amplitude);
      spacing /= lacunarity_;
      amplitude *= gain_;
    }
    // Dividing by the root of the summed squares keeps the spread of values, and with it the
    // meaning of a threshold, whatever the octaves and the gain.
    const std::int64_t root = whole_root(power);
    for (Octave& octave : octaves_) octave.amplitude = int(octave.amplitude * spread / root);
  }

  void run(Run& run) const override {
    Noise noise{octaves_, ridged_, int(island_ * noise_one), run.frame().area()};
    for (Octave& octave : noise.octaves) {
      // Noise is 0 on the lattice, so each octave's lattice is shifted apart from the others'.
      octave.x = run.random().next() + octave.step * std::uint64_t(offset_[0]);
      octave.y = run.random().next() + octave.step * std::uint64_t(offset_[1]);
      octave.key = run.random().next();
    }
    kernel_.fill(noise, run[field_], [&] { run.checkpoint(); });
  }

 private:
  /// In quarters. It takes one octave's extremes, ±0.75, to the ends of the field's range.
  static constexpr std::int64_t spread = 4 * noise_top * 2 / 3;

  std::string layer_ = declare().setting("layer", Text{}, "height", "The field to create.");
  double scale_ = declare().setting(
      "scale", Number{1, 16384}, 16,
      "About how far it is from a hill to the next valley. Larger values give broader features.");
  std::string unit_ = declare().setting(
      "scale_unit", Choice{{"cells", "percent"}}, "cells",
      "What scale counts: cells, or percent of the map's shorter side, so that a larger map shows "
      "the same landscape in more detail.");
  int count_ = declare().setting("octaves", Integer{1, 16}, 4,
                                 "How many layers of ever finer detail are added up.");
  double gain_ = declare().setting(
      "gain", Number{0, 1}, 0.5, "Each octave's strength against the one before. More is rougher.");
  double lacunarity_ = declare().setting(
      "lacunarity", Number{1, 8}, 2, "How many times finer each octave is than the one before.");
  bool ridged_ = declare().setting("ridged", Flag{}, false,
                                   "Folds the noise into sharp crests, like mountain ranges.");
  double island_ = declare().setting(
      "island", Number{0, 1}, 0,
      "How much the middle rises and the edges sink. At 1 the map's edge is 0 all round.");
  std::array<int, 2> offset_ = declare().setting(
      "offset", Pair{{-1'000'000'000, 1'000'000'000, "cells"}}, Value::List{0, 0},
      "Where the map's top left cell lies in the world. Maps of one seed whose offsets differ by "
      "their size meet without a seam.");
  Writes<Field> field_ = declare().creates<Field>(layer_, Role::helper);
  std::vector<Octave> octaves_;
  NoiseKernel kernel_ = noise_kernels().front();
};

}  // namespace

void add_noise(Registry& registry) { registry.add<NoiseStage>(); }

}  // namespace mapstage::stages
