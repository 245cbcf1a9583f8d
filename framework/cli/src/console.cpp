#include "console.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "mapstage/errors.hpp"
#include "mapstage/save.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <boost/locale/encoding_utf.hpp>
#else
#include <sys/ioctl.h>
#include <unistd.h>

#include <thread>
#endif

namespace mapstage::cli {
namespace {

#ifdef _WIN32
HANDLE handle_of(std::FILE* stream) {
  return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

int columns_of(std::FILE* stream) {
  CONSOLE_SCREEN_BUFFER_INFO info{};
  return GetConsoleScreenBufferInfo(handle_of(stream), &info)
             ? info.srWindow.Right - info.srWindow.Left + 1
             : 0;
}
#else
int columns_of(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}
#endif

std::atomic<bool> interrupt_wanted = false;
std::atomic<bool> interrupt_caught = false;

/// Whether the command takes this interrupt, to end in good order by itself.
bool hand_over_interrupt() { return interrupt_wanted && !interrupt_caught.exchange(true); }

#ifdef _WIN32
/// Windows calls this on a new thread, and ends the program unless it returns true.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT && hand_over_interrupt()) return TRUE;
  abandon_output_files();
  return FALSE;
}
#else
/// A signal handler may take no lock, so one thread waits for the signals, and all others block
/// them.
void watch_signals() {
  sigset_t watched;
  sigset_t ignored;  // As under nohup.
  sigemptyset(&watched);
  sigemptyset(&ignored);
  constexpr std::array endings{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  for (const int number : endings) sigaddset(&watched, number);
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);
  for (const int number : endings) {
    if (std::signal(number, SIG_DFL) == SIG_IGN) sigaddset(&ignored, number);
  }
  std::thread([watched, ignored] {
    for (int number = 0; sigwait(&watched, &number) == 0;) {
      if ((number == SIGINT || number == SIGTERM) && hand_over_interrupt()) continue;
      if (sigismember(&ignored, number) != 0) continue;
      abandon_output_files();
      pthread_sigmask(SIG_UNBLOCK, &watched, nullptr);
      std::raise(number);
    }
  }).detach();
}
#endif

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

[[noreturn]] void throw_unwritable() {
  throw OutputError("cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

#ifdef _WIN32
std::vector<std::string> start_console(int /*argc*/, char** /*argv*/) {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  SetConsoleOutputCP(CP_UTF8);
  for (std::FILE* stream : {stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    if (DWORD mode = 0; GetConsoleMode(handle_of(stream), &mode))
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(boost::locale::conv::utf_to_utf<char>(wide[i]));
  LocalFree(wide);
  return words;
}
#else
std::vector<std::string> start_console(int argc, char** argv) {
  // A closed pipe or a size limit then fails the write, and temporary files are cleared away.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  watch_signals();
  return {argv + 1, argv + argc};
}
#endif

void print(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) throw_unwritable();
}

void flush_output() {
  if (std::fflush(stdout) != 0) throw_unwritable();
}

void tell(std::string_view message) {
  std::string line(message);
  // Messages quote what is in files, which must not steer the terminal.
  for (char& c : line) c = std::uint8_t(c) < ' ' && c != '\n' && c != '\t' ? '?' : c;
  std::fputs((line + "\n").c_str(), stderr);
}

int output_columns() { return columns_of(stdout); }

int message_columns() { return columns_of(stderr); }

bool output_wants_colour() {
  return output_columns() > 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

void catch_interrupt() { interrupt_wanted = true; }

bool interrupted() { return interrupt_caught; }

}  // namespace mapstage::cli
