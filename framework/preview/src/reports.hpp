// What the page is told. page/types.js describes each shape.
#pragma once

#include <span>

#include "mapstage/format.hpp"
#include "mapstage/pipeline.hpp"
#include "recording.hpp"

namespace mapstage::preview {

/// The stages, top-level keys and formats that there are.
Value catalogue_report(const Registry& registry, const std::string& config_path);

/// The extension of a download in this format.
std::string extension_for(const Format& format);

/// Each problem with the text of its line, which is read through `files`.
Value problems_report(std::span<const Problem> problems, const FileReader& files);

/// The names of the metrics that the pipeline's maps have the layers for.
Value metric_names(const Registry& registry, const Pipeline& pipeline);

/// A map's measures, its layers and its steps.
Value map_report(const Pipeline& pipeline, const MapContext& map);

/// The microseconds of each step.
Value times_report(const Recording& recording);

/// Every metric that the map has the layers for. Throws Cancelled once `cancelled` says so.
Value metrics_report(const Registry& registry, const Pipeline& pipeline, const MapContext& map,
                     const std::function<bool()>& cancelled);

/// What each layer holds at a cell, in words.
Value cell_report(const MapContext& map, Cell cell);

}  // namespace mapstage::preview
