#include "src/cpu.hpp"

#include <array>
#include <fstream>

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
#include <cpuid.h>
#endif

namespace mapstage {
namespace {

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
std::string padded_model() {
  // Three leaves of CPUID hold 16 characters each.
  std::string model;
  for (unsigned leaf = 0x80000002; leaf <= 0x80000004; ++leaf) {
    std::array<unsigned, 4> words{};
    __get_cpuid(leaf, words.data(), &words[1], &words[2], &words[3]);
    model.append(reinterpret_cast<const char*>(words.data()), sizeof words);
  }
  return model.substr(0, model.find('\0'));
}
#else
/// Linux names some ARM processors only by the numbers of their maker and their part.
std::string padded_model() {
  std::ifstream info("/proc/cpuinfo");
  std::string model;
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string value = line.substr(line.find(':') + 1);
    if (line.starts_with("model name")) return value;
    if (line.starts_with("CPU implementer")) model += "ARM implementer" + value;
    if (line.starts_with("CPU part")) model += " part" + value;
  }
  return model;
}
#endif

}  // namespace

std::string cpu_model() {
  const std::string model = padded_model();
  const std::size_t first = model.find_first_not_of(' ');
  if (first == std::string::npos) return "unknown";
  return model.substr(first, model.find_last_not_of(' ') + 1 - first);
}

}  // namespace mapstage
