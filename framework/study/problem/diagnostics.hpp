#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "study/problem/problem.hpp"

namespace foldwise {

/// Collects what a study reports besides its numbers: warnings, notes, the components that it used, and its running
/// time. It is thread-safe.
class Diagnostics {
 public:
  /// Starts with the remarks on the problem's data, and with its loss.
  explicit Diagnostics(const Problem& problem);

  /// `subject` is what the warning is about, usually a model's label. A repeated message is reported once, with a count
  /// for each subject: "knn (3 times) and svm: ...". More than three subjects become "Several models".
  void warn(const std::string& message, std::string_view subject = {});
  /// For warnings of one `kind` whose wording varies, such as failures on different splits. One message is reported for
  /// each subject, with the count of them all.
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
  /// An example message and a count, by kind and subject. The example is the alphabetically first message, so it does
  /// not depend on the order in which threads report.
  std::map<std::pair<std::string, std::string>, std::pair<std::string, Index>> alike_;
  std::vector<const Component*> components_;
};

}  // namespace foldwise
