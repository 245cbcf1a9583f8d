// Preloaded into the program, this makes it a host that adopts its user's locale, as many do.
#include <clocale>
#include <cstdio>
#include <iomanip>
#include <locale>
#include <sstream>

namespace {

const struct Adopter {
  Adopter() {
    std::setlocale(LC_ALL, "");
    std::locale::global(std::locale(""));
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << 1234.5;
    std::fprintf(stderr, "This host writes %.1f and %s\n", 0.5, text.str().c_str());
  }
} adopter;

}  // namespace
