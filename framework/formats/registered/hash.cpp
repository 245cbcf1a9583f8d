#include <fmt/compile.h>

#include "mapstage/registry.hpp"

namespace mapstage::formats {
namespace {

void write_hash(const Export& item, Written& out) {
  std::array<char, 18> hash{};
  fmt::format_to(hash.data(), FMT_COMPILE(" {:016x}\n"), hash_map(item.map));
  out.bytes.append(item.map.seed().text()).append(hash.data(), hash.size());
}

}  // namespace

void add_hash(Registry& registry) {
  registry.add(Format{"hash",
                      "A line `SEED HASH` for each map: 64 bits over every layer.",
                      {"hash"},
                      true,
                      [](const WriteOptions& /*options*/) { return write_hash; }});
}

}  // namespace mapstage::formats
