#pragma once

#include <atomic>
#include <foldwise/context.hpp>
#include <mutex>
#include <string>
#include <vector>

namespace foldwise {

class Catalog;

/// What a Call needs to serve a plugin's requests. The catalog and the flag must outlive every Call.
struct Services {
  const Catalog* catalog = nullptr;
  const std::atomic<bool>* cancel = nullptr;
  int threads = 0;  ///< How many threads one call may keep busy; 0 for all of them.

  void throw_if_cancelled() const {
    if (cancel != nullptr && *cancel) throw Cancelled();
  }
};

/// The host's side of a Context. It holds the seed, collects a plugin's failure and warnings, and offers the services.
class Call {
 public:
  explicit Call(const Services& services, std::uint64_t seed = 0);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  [[nodiscard]] Context context() const { return Context(&context_); }
  /// So that a Call can be passed wherever a Context is wanted.
  operator Context() const { return context(); }

  /// Sorted, so that the order does not depend on which thread came first. Duplicates are kept.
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
