#include "system/crashes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <foldwise/errors.hpp>
#include <utility>

#include "options/messages.hpp"

namespace foldwise {

/// What each thread is running.
struct Whereabouts {
  /// A cache line each, so that threads do not slow each other down.
  struct alignas(64) Place {
    std::atomic<const Suspect*> suspect;  ///< Valid only in the process that set it. A parent reads `identity`.
    std::atomic<std::uint64_t> identity;

    void set(const Suspect* running) {
      suspect.store(running, std::memory_order_relaxed);
      identity.store(running != nullptr ? running->identity : 0, std::memory_order_relaxed);
    }
  };

  /// The place to blame: that of the crashed thread, if it was in a SuspectScope. Otherwise it is any thread that is in
  /// one, which covers a crash in a thread that a plugin started itself, and a process that was killed.
  [[nodiscard]] const Place& likeliest() const {
    if (crashed.identity != 0) return crashed;
    for (const Place& place : threads) {
      if (place.identity != 0) return place;
    }
    return crashed;
  }

  Place crashed;
  std::atomic<int> signal;
  std::array<Place, 256> threads;  ///< More threads than this share places, which only blurs likeliest()'s fallback.
};

namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};

std::atomic<Whereabouts*> watched = nullptr;
pid_t watched_process = 0;  ///< A process that a plugin forks inherits the handlers, which must do nothing there.
std::array<struct sigaction, NSIG> earlier_actions;
/// Null in a child process, whose parent reports the crash. It is never freed, since exit handlers need it.
const std::string* crash_advice = nullptr;

thread_local const Suspect* running_suspect = nullptr;
thread_local Whereabouts::Place* own_place = nullptr;

/// An alternate signal stack, so that the handler can run after a stack overflow. A thread that has one keeps it.
class SignalStack {
 public:
  SignalStack() {
    stack_t stack{};
    if (sigaltstack(nullptr, &stack) != 0 || (stack.ss_flags & SS_DISABLE) == 0) return;
    memory_ = std::make_unique<Memory>();
    stack = {.ss_sp = memory_->data(), .ss_size = memory_->size()};
    sigaltstack(&stack, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

  ~SignalStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    if (memory_) sigaltstack(&none, nullptr);
  }

 private:
  using Memory = std::array<char, 65'536>;
  std::unique_ptr<Memory> memory_;
};

void enter(const Suspect* suspect) {
  running_suspect = suspect;
  if (own_place == nullptr) {
    Whereabouts* whereabouts = watched;
    if (whereabouts == nullptr) return;
    thread_local const SignalStack stack;
    static std::atomic<std::size_t> threads_seen = 0;
    own_place = &whereabouts->threads[threads_seen++ % whereabouts->threads.size()];
  }
  own_place->set(suspect);
}

/// Returns only if there is no suspect to name. It allocates nothing, since the heap may be corrupt.
void name_suspect_and_exit(std::string_view fate, std::string_view cause) {
  const Suspect* suspect = running_suspect != nullptr ? running_suspect : watched.load()->likeliest().suspect.load();
  if (crash_advice == nullptr || suspect == nullptr) return;
  static std::atomic_flag told;
  while (told.test_and_set()) pause();  // Another thread is reporting, and will end the process.
  const std::string_view opening = isatty(STDERR_FILENO) != 0 ? "\nerror: " : "error: ";
  const std::string_view doubt = suspect == running_suspect ? "" : "a thread, probably of ";
  for (const std::string_view part :
       std::initializer_list<std::string_view>{opening, doubt, suspect->title, doubt.empty() ? " " : ", ", fate, " (",
                                               cause, ").\n       ", *crash_advice, "\n"}) {
    write_all(STDERR_FILENO, part);
  }
  _exit(1);
}

void on_fatal_signal(int signal, siginfo_t* details, void* /*registers*/) {
  if (Whereabouts& whereabouts = *watched; getpid() == watched_process) {
    if (whereabouts.signal.exchange(signal) == 0) whereabouts.crashed.set(running_suspect);
    name_suspect_and_exit("crashed", sigdescr_np(signal));
  }
  sigaction(signal, &earlier_actions[signal], nullptr);
  // After a fault, returning runs the instruction again, and so reaches the earlier handler. A signal that was sent, or
  // a trap, would not recur, so it is raised again.
  if (details->si_code <= 0 || signal == SIGTRAP || signal == SIGSYS) raise(signal);
}

void on_exit_call() {
  if (running_suspect != nullptr && getpid() == watched_process)
    name_suspect_and_exit("ended the program", "it called exit");
}

void watch(Whereabouts* whereabouts) {
  if (Whereabouts* none = nullptr; whereabouts == nullptr || !watched.compare_exchange_strong(none, whereabouts))
    return;
  watched_process = getpid();
  struct sigaction action {};
  sigfillset(&action.sa_mask);
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : fatal_signals) sigaction(signal, &action, &earlier_actions[signal]);
  std::atexit(on_exit_call);
}

Whereabouts* map_whereabouts(const Descriptor& file) {
  void* memory = mmap(nullptr, sizeof(Whereabouts), PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  return memory == MAP_FAILED ? nullptr : static_cast<Whereabouts*>(memory);
}

}  // namespace

SuspectScope::SuspectScope(const Suspect* suspect) : outer_(running_suspect) { enter(suspect); }

SuspectScope::~SuspectScope() { enter(outer_); }

const Suspect* SuspectScope::current() { return running_suspect; }

void report_crashes(std::string advice) {
  static Whereabouts whereabouts;
  if (crash_advice == nullptr) crash_advice = new std::string(std::move(advice));
  watch(&whereabouts);
}

void record_crashes(const Descriptor& file) { watch(map_whereabouts(file)); }

CrashRecord::CrashRecord(const Descriptor& file) {
  Whereabouts* mapped = file && ftruncate(file.get(), sizeof(Whereabouts)) == 0 ? map_whereabouts(file) : nullptr;
  if (mapped == nullptr) throw Failure(compose("cannot start a worker: {}. Lower [jobs].", system_error_text()));
  whereabouts_.reset(mapped, [](Whereabouts* memory) { munmap(memory, sizeof(Whereabouts)); });
}

std::uint64_t CrashRecord::suspect() const { return whereabouts_->likeliest().identity; }

int CrashRecord::signal() const { return whereabouts_->signal; }

}  // namespace foldwise
