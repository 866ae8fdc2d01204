// All that the program prints. Results go to standard output, and everything else to standard error.
#pragma once

#include <chrono>
#include <foldwise/host/options.hpp>
#include <optional>
#include <string_view>

namespace foldwise::cli {

/// Throws Failure if it cannot be written.
void print(std::string_view text);

/// "LABEL: TEXT" on standard error, wrapped on a terminal and free of control characters.
void tell(std::string_view label, std::string_view text);

bool is_terminal(int descriptor);
/// On a terminal, unless NO_COLOR is set.
bool wants_colour(int descriptor);

/// One line on standard error, which appears only if the run lasts, and is gone afterwards.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(const Progress& progress);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> started_;
  Clock::time_point last_seen_;
  bool visible_ = false;
};

/// Makes Ctrl-C set the flag that it returns, and end the program with status 130 if that is not heeded in time.
const std::atomic<bool>* handle_interrupts();

}  // namespace foldwise::cli
