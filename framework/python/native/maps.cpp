// A map's layers as NumPy arrays, and its outputs.
#include <vector>

#include "calls.hpp"

namespace mapstage::python {
namespace {

mapstage_map_info info_of(const Map& map) {
  mapstage_map_info info{};
  check(mapstage_get_map(map.get(), &info));
  return info;
}

/// A new array, on the memory at `data` if that is given. This is several times as quick as the
/// constructor of `py::array`.
template <class Item>
py::array array_of(Py_intptr_t rows, Py_intptr_t columns, void* data = nullptr) {
  using Numpy = py::detail::npy_api;
  const auto& numpy = Numpy::get();
  const std::array<Py_intptr_t, 2> shape{rows, columns};
  PyObject* made = numpy.PyArray_NewFromDescr_(
      numpy.PyArray_Type_, py::dtype::of<Item>().release().ptr(), 2, shape.data(), nullptr, data,
      data ? Numpy::NPY_ARRAY_WRITEABLE_ : 0, nullptr);
  if (!made) throw py::error_already_set();
  return py::reinterpret_steal<py::array>(made);
}

/// The 8-byte words that a layer's cells take; 0 if it has none.
Py_intptr_t words_of(const mapstage_layer_info& layer, mapstage_rect bounds) {
  const int bytes = layer.kind == MAPSTAGE_TILES   ? 2
                    : layer.kind == MAPSTAGE_MASK  ? 1
                    : layer.kind == MAPSTAGE_FIELD ? 4
                                                   : 0;
  return (Py_intptr_t{bounds.width} * bounds.height * bytes + 7) / 8;
}

/// The memory of the arrays of cells that are read together. Having the system hand over new pages
/// takes far longer than filling them. The allocator keeps one large piece for the next map, or
/// gets it in large pages, where it would give several smaller ones back.
struct Slab {
  py::array words;
  Py_intptr_t used = 0;
};

template <class Item>
py::array cells_of(const Map& map, const mapstage_layer_info& layer, mapstage_rect bounds,
                   Slab& slab) {
  void* data = static_cast<std::uint64_t*>(slab.words.mutable_data()) + slab.used;
  slab.used += words_of(layer, bounds);
  py::array cells = array_of<Item>(bounds.height, bounds.width, data);
  if (py::detail::npy_api::get().PyArray_SetBaseObject_(cells.ptr(), slab.words.inc_ref().ptr()) !=
      0)
    throw py::error_already_set();
  check(mapstage_read_cells(map.get(), layer.name, nullptr, data, std::size_t(cells.nbytes())));
  return cells;
}

py::array places_of(const Map& map, const char* layer, std::int32_t path) {
  std::size_t count = 0;
  check(mapstage_read_places(map.get(), layer, path, nullptr, 0, &count));
  py::array places = array_of<std::int32_t>(Py_intptr_t(count), 2);
  check(mapstage_read_places(map.get(), layer, path,
                             static_cast<mapstage_cell*>(places.mutable_data()), count, &count));
  return places;
}

py::object data_of(const Map& map, const mapstage_layer_info& layer, mapstage_rect bounds,
                   Slab& slab) {
  if (layer.kind == MAPSTAGE_TILES) return cells_of<std::uint16_t>(map, layer, bounds, slab);
  if (layer.kind == MAPSTAGE_MASK) return cells_of<bool>(map, layer, bounds, slab);
  if (layer.kind == MAPSTAGE_FIELD) return cells_of<std::int32_t>(map, layer, bounds, slab);
  if (layer.kind == MAPSTAGE_POINTS) return places_of(map, layer.name, 0);
  if (layer.kind == MAPSTAGE_PATHS) {
    py::list paths;
    for (std::int32_t i = 0; i < layer.count; ++i) paths.append(places_of(map, layer.name, i));
    return paths;
  }
  py::array rects = array_of<std::int32_t>(layer.count, 4);
  auto count = std::size_t(layer.count);
  check(mapstage_read_rects(map.get(), layer.name,
                            static_cast<mapstage_rect*>(rects.mutable_data()), count, &count));
  return rects;
}

std::vector<mapstage_layer_info> layers_of(const Map& map) {
  std::vector<mapstage_layer_info> layers(std::size_t(info_of(map).layer_count));
  for (std::size_t index = 0; index < layers.size(); ++index)
    check(mapstage_get_layer(map.get(), std::int32_t(index), &layers[index]));
  return layers;
}

py::dict arrays(const Map& map, const char* only) {
  const mapstage_rect bounds = info_of(map).bounds;
  std::vector<mapstage_layer_info> layers = layers_of(map);
  std::erase_if(layers, [&](const mapstage_layer_info& layer) {
    return layer.kind == MAPSTAGE_RECORDS || (only && std::string_view(only) != layer.name);
  });
  Py_intptr_t words = 0;
  for (const mapstage_layer_info& layer : layers) words += words_of(layer, bounds);
  Slab slab{array_of<std::uint64_t>(1, words)};
  py::dict found;
  for (const mapstage_layer_info& layer : layers)
    found[layer.name] = data_of(map, layer, bounds, slab);
  return found;
}

py::list layer_infos(const Map& map) {
  py::list infos;
  for (const mapstage_layer_info& layer : layers_of(map))
    infos.append(py::make_tuple(layer.name, layer.kind, layer.role, layer.count));
  return infos;
}

py::dict write(const Map& map, const std::string& format) {
  using Files = std::vector<std::pair<std::string, std::string>>;
  const auto sink = [](void* user, const char* name, const void* bytes, std::size_t size) {
    static_cast<Files*>(user)->emplace_back(
        name, std::string_view(static_cast<const char*>(bytes), size));
    return mapstage_status{MAPSTAGE_OK};
  };
  Files files;
  check_released(
      [&, handle = map.get()] { return mapstage_write(handle, format.c_str(), sink, &files); });
  py::dict written;
  for (const auto& [name, bytes] : files) written[name.c_str()] = py::bytes(bytes);
  return written;
}

}  // namespace

Map::Map(std::shared_ptr<Maker> maker) : maker_(std::move(maker)) {
  mapstage_map* made = maker_->spare.release();
  if (!made) check(mapstage_map_new(&made));
  own_.reset(made);
  map_ = made;
}

Map::~Map() {
  if (own_) maker_->spare = std::move(own_);
}

const mapstage_map* Map::get() const {
  if (!map_) throw py::value_error("a callback can use its map only until it returns");
  return map_;
}

void bind_maps(py::module_& module) {
  py::class_<Map>(module, "Map")
      .def("info",
           [](const Map& map) {
             const mapstage_map_info info = info_of(map);
             return py::make_tuple(info.seed, tuple_of(info.area), tuple_of(info.bounds),
                                   info.cell_size);
           })
      .def("arrays", arrays)
      .def("layer_infos", layer_infos)
      .def("tile",
           [](const Map& map, const std::string& layer, std::int32_t id) {
             const char* meaning = nullptr;
             std::int32_t variant = 0;
             check(mapstage_get_tile(map.get(), layer.c_str(), id, &meaning, &variant));
             return py::make_tuple(meaning, variant);
           })
      .def("items",
           [](const Map& map, const std::string& layer) {
             return text_from([&, handle = map.get()](char** json) {
               return mapstage_read_items(handle, layer.c_str(), json);
             });
           })
      .def("hash",
           [](const Map& map) {
             std::uint64_t hash = 0;
             check(mapstage_hash(map.get(), &hash));
             return hash;
           })
      .def("metric",
           [](const Map& map, const std::string& name) {
             double value = 0;
             check_released(
                 [&, handle = map.get()] { return mapstage_metric(handle, name.c_str(), &value); });
             return value;
           })
      .def("write", write)
      .def("save", [](const Map& map, const std::string& path) {
        check_released([&, handle = map.get()] { return mapstage_save(handle, path.c_str()); });
      });
}

}  // namespace mapstage::python
