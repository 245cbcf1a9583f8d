// Pictures of kept maps, as a request asks for them. api.hpp describes its keys.
#pragma once

#include "http.hpp"
#include "jobs.hpp"
#include "map_cache.hpp"

namespace mapstage::preview {

inline constexpr int max_picture_side = 4096;
inline constexpr int max_thumbnail_side = 1024;

/// The shape of a cell, which follows from the art.
Value shape_report(const MapContext& map, const Renderer& renderer);

PictureOptions picture_options(const Value& request, int largest_side);

/// `map` with the request's layers, as pixels.hpp describes.
Reply pixels_of(const MapContext& map, const Renderer& renderer, PictureOptions options,
                const Value& request);

/// A map that has these cells after the request's step.
std::shared_ptr<const MapContext> map_with(const CachedMap& cached, Rect cells,
                                           const Value& request, const Jobs::Job& job);

/// The request's window after its step.
Reply picture_of(const CachedMap& cached, const Value& request, const Jobs::Job& job);

}  // namespace mapstage::preview
