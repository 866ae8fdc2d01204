// Tells whose code was running when a process came to a sudden end.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "system/files.hpp"

namespace foldwise {

/// Code that is not ours.
struct Suspect {
  std::string title;       ///< "the loss acme.loss in /plugins/acme.so"
  std::uint64_t identity;  ///< The same in every process, and never 0.
};

/// While it lives, this thread is taken to be running the suspect's code, or ours if that is null. Scopes nest.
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

/// From now on, a suspect that crashes or calls `exit` is named on standard error, before `advice`, and the process
/// ends with status 1. Any other crash takes its usual course.
void report_crashes(std::string advice);

/// For a child: from now on it keeps what it is running in `file`, which is that of its parent's CrashRecord.
void record_crashes(const Descriptor& file);

struct Whereabouts;

/// Memory that a child shares with its parent. It outlasts even a child that is killed, and so can say nothing more.
class CrashRecord {
 public:
  /// Makes the record in an empty memory file, which the child is then lent. Throws Failure.
  explicit CrashRecord(const Descriptor& file);

  /// The identity of the suspect that the child was running, or 0.
  [[nodiscard]] std::uint64_t suspect() const;
  /// That it crashed with, or 0.
  [[nodiscard]] int signal() const;

 private:
  std::shared_ptr<const Whereabouts> whereabouts_;
};

}  // namespace foldwise
