#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "study/problem/problem.hpp"

namespace foldwise {

/// What a study has to tell besides its numbers: warnings, notes, the components that it used, and its time. Any thread
/// may add to it.
class Diagnostics {
 public:
  /// Starts with the remarks on the problem's data, and with its loss.
  explicit Diagnostics(const Problem& problem);

  /// A warning that repeats is given once, with its count for each subject. More than three subjects are not named.
  void warn(const std::string& message, std::string_view subject = {});
  /// For warnings of one `kind` whose details vary. Only one of them is given for each subject, with the count of all.
  void warn_alike(const std::string& kind, const std::string& message, const std::string& subject);
  void keep_warnings(const Call& call, std::string_view subject = {});
  void note(std::string message);
  void record_use(const Component& component);

  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] std::vector<std::string> notes() const;
  [[nodiscard]] std::vector<const Component*> components() const;
  [[nodiscard]] double seconds() const;

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  mutable std::mutex mutex_;
  Remarks remarks_;
  std::map<std::string, std::map<std::string, Index>>
      counts_;  ///< Of further warnings, by message and then by subject.
  /// By kind and subject: the first message in alphabetical order, which no race between threads can change.
  std::map<std::pair<std::string, std::string>, std::pair<std::string, Index>> alike_;
  std::vector<const Component*> components_;
};

}  // namespace foldwise
