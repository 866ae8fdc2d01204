// Finds out which plugin's code was running when a process crashed, so that the error can name it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "system/files.hpp"

namespace foldwise {

/// Foreign code, such as a component, that may be blamed for a crash.
struct Suspect {
  std::string title;       ///< "the loss acme.loss in /plugins/acme.so"
  std::uint64_t identity;  ///< The same in every process, and never 0.
};

/// Marks this thread as running the suspect's code until the scope ends. Null marks the host's own code. Scopes nest.
class SuspectScope {
 public:
  explicit SuspectScope(const Suspect* suspect);
  SuspectScope(const SuspectScope&) = delete;
  SuspectScope& operator=(const SuspectScope&) = delete;
  ~SuspectScope();

  [[nodiscard]] static const Suspect* current();

 private:
  const Suspect* outer_;
};

/// Installs handlers for this process. If a suspect crashes or calls `exit`, they print its title and then `advice` to
/// standard error, and end the process with status 1. Any other crash goes to the handler that was there before.
void report_crashes(std::string advice);

/// Called in a child process: records the running suspects in `file`, the memory file of its parent's CrashRecord.
void record_crashes(const Descriptor& file);

struct Whereabouts;

/// The parent's view of what a child process is running. It is in shared memory, so it can be read even after a
/// SIGKILL, which gives the child no chance to report.
class CrashRecord {
 public:
  /// Creates the record in an empty memory file, which the child must inherit. Throws Failure.
  explicit CrashRecord(const Descriptor& file);

  /// The identity of the suspect that the child was running, or 0.
  [[nodiscard]] std::uint64_t suspect() const;
  /// The signal that the child crashed with, or 0.
  [[nodiscard]] int signal() const;

 private:
  std::shared_ptr<const Whereabouts> whereabouts_;
};

}  // namespace foldwise
