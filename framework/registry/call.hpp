#pragma once

#include <atomic>
#include <foldwise/context.hpp>
#include <mutex>
#include <string>
#include <vector>

namespace foldwise {

class Catalog;

/// What stands behind the services of a context. Both outlive every Call that is given them.
struct Services {
  const Catalog* catalog = nullptr;
  const std::atomic<bool>* cancel = nullptr;
  int threads = 0;  ///< That one call may keep busy; 0 for all that a parallel loop may use.

  void throw_if_cancelled() const {
    if (cancel != nullptr && *cancel) throw Cancelled();
  }
};

/// The host's side of a Context.
class Call {
 public:
  explicit Call(const Services& services, std::uint64_t seed = 0);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Context context() const { return Context(&context_); }
  /// So that a Call can be passed wherever a Context is wanted.
  operator Context() const { return context(); }

  /// In alphabetical order, since threads may have raced to leave them; repeats are kept.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  static Call& of(const fw_context* context) { return *static_cast<Call*>(context->host); }
  static void fail(const fw_context* context, const char* reason);
  static const char* failure(const fw_context* context);
  static void warn(const fw_context* context, const char* message);
  static std::int32_t is_cancelled(const fw_context* context);
  static const void* query(const fw_context* context, const char* id);
  static Index threads_allowed(const fw_context* context);
  static fw_status split(const fw_context* context, const char* spec, std::uint64_t seed, const fw_rows* rows,
                         const Index* subset, Index subset_count, const fw_split_sink* sink);

  Services services_;
  fw_context context_;
  mutable std::mutex mutex_;
  std::string failure_;
  std::vector<std::string> warnings_;
};

}  // namespace foldwise
