#include "cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <foldwise/errors.hpp>

#include "system/files.hpp"
#include "text/numbers.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

void give_up(int /*signal*/) {
  constexpr std::string_view message = "\ninterrupted\n";
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  _exit(130);
}

/// Ending abruptly is safe: the journal and the output files are written so that they survive it.
void interrupt(int signal) {
  if (interrupted.exchange(true)) give_up(signal);
  const itimerval grace{.it_value = {.tv_usec = 500'000}};
  setitimer(ITIMER_REAL, &grace, nullptr);
}

/// The width of the progress line. It must fit the terminal, since a line that wraps cannot be overwritten.
int line_room() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? std::min(size.ws_col - 1, 79) : 79;
}

}  // namespace

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) throw Failure("cannot write the result: " + system_error_text() + ".");
}

void tell(std::string_view label, std::string_view text) {
  const std::string prefix = std::string(label) + ": ";
  std::string lines;
  if (is_terminal(STDERR_FILENO)) {
    lines = wrapped(prefix, text);
  } else {
    // Unbroken, so that a log can be searched.
    for (const std::string& line : split_at(printable(text, true), '\n'))
      lines += (lines.empty() ? prefix : std::string(prefix.size(), ' ')) + std::string(trim(line)) + '\n';
  }
  if (wants_colour(STDERR_FILENO))
    lines = fmt::format("\x1B[{}m{}\x1B[0m{}",
                        label == "error"     ? "1;31"
                        : label == "warning" ? "1;33"
                                             : "2",
                        prefix, lines.substr(prefix.size()));
  write_all(STDERR_FILENO, lines);
}

bool is_terminal(int descriptor) {
  // mpirun gives its ranks a pseudo-terminal, even when its own output goes to a log.
  const bool is_rank = std::getenv("OMPI_COMM_WORLD_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
  return !is_rank && isatty(descriptor) != 0;
}

bool wants_colour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return is_terminal(descriptor) && (refusal == nullptr || *refusal == 0) &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void ProgressBar::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (!started_) started_ = last_seen_ = now;
  if (now - *started_ < 300ms || now - last_seen_ < 100ms) return;
  last_seen_ = now;

  const int columns = line_room();
  const int width = std::clamp(columns - 49, 5, 30);
  const std::string left =
      std::isnan(progress.seconds_left) ? "" : ", about " + duration_text(progress.seconds_left) + " left";
  const std::string bar(std::clamp(static_cast<int>(progress.share_done * width), 0, width), '#');
  const std::string line =
      fmt::format("[{:.<{}}] {} of {}{}", bar, width, progress.tasks_done, counted(progress.tasks_known, "task"), left);
  write_all(STDERR_FILENO, fmt::format("\r{0:<{1}.{1}}", line, columns));
  visible_ = true;
}

void ProgressBar::clear() {
  if (std::exchange(visible_, false)) write_all(STDERR_FILENO, fmt::format("\r{:{}}\r", "", line_room()));
}

const std::atomic<bool>* handle_interrupts() {
  std::signal(SIGALRM, give_up);
  std::signal(SIGINT, interrupt);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error with a message, like a full disk.
  return &interrupted;
}

}  // namespace foldwise::cli
