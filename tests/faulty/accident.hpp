// What the components of unruly.cpp share: a way to go wrong in the call that the user chooses.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <foldwise/plugin.hpp>
#include <thread>

namespace unruly {

using namespace foldwise;

inline int recurse(int depth) {
  volatile char frame[1024] = {};
  return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

class Accident {
 public:
  /// Every component is called "unruly", and has these parameters.
  static Description describe(Capabilities capabilities) {
    return {.name = "unruly",
            .summary = "Goes wrong",
            .capabilities = capabilities,
            .parameters = {{.name = "in", .type = ParameterType::text, .default_value = "nowhere"},
                           {.name = "fault", .type = ParameterType::text, .default_value = "none"}}};
  }

  explicit Accident(const Setting& setting) : call_(setting.text("in")), fault_(setting.text("fault")) {
    strike("configure");
  }

  [[nodiscard]] bool is(std::string_view fault) const { return fault_ == fault; }

  void strike(std::string_view call) const {
    if (call == call_) suffer(fault_);
  }

  /// The environment serves for calls that have no setting, and for faults that must not change a task's key.
  static void strike_by_environment(const char* variable) {
    if (const char* fault = std::getenv(variable)) suffer(fault);
  }

 private:
  /// No fault at all, as long as the child may end as it likes.
  static void run_a_child() {
    const pid_t child = fork();
    if (child == 0) std::abort();
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFSIGNALED(status)) throw Failure("its child did not abort");
  }

  static void suffer(std::string_view fault) {
    if (fault == "segfault") std::raise(SIGSEGV);
    if (fault == "abort") std::abort();
    if (fault == "overflow") recurse(0);
    if (fault == "exit") std::exit(0);
    if (fault == "vanish") _exit(3);
    if (fault == "hang") std::this_thread::sleep_for(std::chrono::minutes(10));
    if (fault == "own-thread") std::thread(std::abort).join();
    if (fault == "forks") run_a_child();
    if (fault == "throws") throw std::runtime_error("out of luck");
    if (fault == "cancels") throw Cancelled();
  }

  std::string call_;
  std::string fault_;
};

}  // namespace unruly
