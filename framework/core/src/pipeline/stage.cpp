#include "mapstage/stage.hpp"

#include "mapstage/parallel.hpp"

namespace mapstage {

Cell Run::first_point(Reads<Points> handle) const {
  const Points& points = (*this)[handle];
  if (points.empty()) fail("the layer " + layer(handle.slot).name + " holds no point");
  return points.front().cell;
}

Mask Run::area() const {
  if (plot_.cells) return *plot_.cells;
  Mask cells(frame().bounds);
  cells.fill(frame().area());
  return cells;
}

Run Run::in_plot(MapContext& map, const InPlot& plot, std::uint64_t key) const {
  Run inner(map, stage_id_, side_stream(key), cancelled_, pinned_);
  inner.world_ = world_;
  inner.plot_ = plot;
  return inner;
}

void Run::fail(std::string cause) const {
  throw GenerationError(stage_id_, map_.seed().text(), std::move(cause));
}

void Stage::run_on(int threads, Run& run) const {
  const ThreadLimit limit(threads);
  this->run(run);
}

void Run::corrects(std::string_view fault) const {
  if (!pinned_) return;
  throw FinalError(stage_id_, map_.seed().text(),
                   "the config pins an earlier revision, in which " + std::string(fault) +
                       ": remove the pin to get the corrected map");
}

}  // namespace mapstage
