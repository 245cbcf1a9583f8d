// Stages and metrics in Python.
#include "calls.hpp"

namespace mapstage::python {
namespace {

/// Python may keep this after its callback, and is then refused.
struct Turn {
  const mapstage_turn* lent;

  const mapstage_turn* get() const {
    if (!lent) throw py::value_error("a stage can use its turn only until it returns");
    return lent;
  }
};

/// Pairs of x and y.
using Cells = py::array_t<std::int32_t, py::array::c_style>;

const mapstage_cell* first_of(const Cells& cells) {
  return reinterpret_cast<const mapstage_cell*>(cells.data());
}
std::size_t count_of(const Cells& cells) { return std::size_t(cells.size()) / 2; }

/// Calls `use` with the function and a map for Python, which is taken back afterwards.
template <class Use>
mapstage_status lend(void* user, const mapstage_map* map, Use use) {
  const Callback& callback = *static_cast<const Callback*>(user);
  const auto call = [&] {
    const py::object lent = py::cast(Map(map));
    const auto take_back = [](Map* own) { own->take_back(); };
    const std::unique_ptr<Map, decltype(take_back)> loan(lent.cast<Map*>());
    use(callback.function, lent);
  };
  return call_python(call, callback.on_workers);
}

}  // namespace

mapstage_status run_stage(void* user, const mapstage_turn* turn) {
  return lend(user, turn->map, [&](const py::function& function, const py::object& map) {
    const py::object lent = py::cast(Turn{turn});
    const auto take_back = [](Turn* own) { own->lent = nullptr; };
    const std::unique_ptr<Turn, decltype(take_back)> loan(lent.cast<Turn*>());
    function(lent, map, turn->settings);
  });
}

mapstage_status measure_map(void* user, const mapstage_map* map, double* value) {
  return lend(user, map, [&](const py::function& function, const py::object& lent) {
    *value = py::float_(function(lent));
  });
}

void bind_callbacks(py::module_& module) {
  py::class_<Turn>(module, "Turn")
      .def("wanted", [](const Turn& turn) { return tuple_of(turn.get()->wanted); })
      .def("leg",
           [](const Turn& turn) {
             return py::make_tuple(tuple_of(turn.get()->from), tuple_of(turn.get()->to));
           })
      .def("random_int",
           [](const Turn& turn, std::int32_t low, std::int32_t high) {
             std::int32_t value = 0;
             check(mapstage_random_int(turn.get(), low, high, &value));
             return value;
           })
      .def("random_float",
           [](const Turn& turn) {
             double value = 0;
             check(mapstage_random_float(turn.get(), &value));
             return value;
           })
      .def("draw_at", [](const Turn& turn, std::int32_t x,
                         std::int32_t y) { check(mapstage_draw_at(turn.get(), x, y)); })
      .def("put",
           [](const Turn& turn, const std::string& setting, const Cells& cells) {
             std::size_t done = 0;
             check(mapstage_put(turn.get(), setting.c_str(), first_of(cells), count_of(cells),
                                &done));
             return done;
           })
      .def("place",
           [](const Turn& turn, std::int32_t x, std::int32_t y, bool blocks) {
             std::int32_t done = 0;
             check(mapstage_place(turn.get(), x, y, blocks, &done));
             return done != 0;
           })
      .def("follow",
           [](const Turn& turn, const Cells& cells) {
             std::int32_t done = 0;
             check(mapstage_follow(turn.get(), first_of(cells), count_of(cells), &done));
           })
      .def("write_cells",
           [](const Turn& turn, const std::string& layer, const py::bytes& cells) {
             const std::string_view bytes = cells;
             check(mapstage_write_cells(turn.get(), layer.c_str(), nullptr, bytes.data(),
                                        bytes.size()));
           })
      .def("tile_id",
           [](const Turn& turn, const std::string& layer, const std::string& meaning,
              std::int32_t variant) {
             std::int32_t id = 0;
             check(mapstage_tile_id(turn.get(), layer.c_str(), meaning.c_str(), variant, &id));
             return id;
           })
      .def("add_items", [](const Turn& turn, const std::string& layer, const std::string& json) {
        check(mapstage_add_items(turn.get(), layer.c_str(), json.c_str()));
      });
}

}  // namespace mapstage::python
