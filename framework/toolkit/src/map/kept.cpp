#include "mapstage/kept.hpp"

#include "mapstage/copy_cells.hpp"

namespace mapstage {

const KeptCells* kept_cells(const MapContext& map) {
  const KeptCells& kept = map.scratch<KeptCells>();
  return kept.all.bounds().empty() ? nullptr : &kept;
}

void mark(Mask& cells, const Run& run, Mask KeptCells::*which, bool on) {
  const KeptCells* kept = kept_cells(run.whole().map());
  if (!kept) return;
  Mask here(cells.bounds());
  copy_cells(kept->*which, run.plot().origin, here);
  on ? cells |= here : cells -= here;
}

}  // namespace mapstage
