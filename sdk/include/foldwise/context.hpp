#pragma once

#include <foldwise/abi/services.h>

#include <foldwise/bridge/data.hpp>
#include <foldwise/errors.hpp>
#include <foldwise/split.hpp>
#include <string>

namespace foldwise {

/// What the host offers during one call. Any thread may use it until that call returns.
class Context {
 public:
  explicit Context(const fw_context* context) : context_(context) {}

  /// The only source of randomness that a component may use; see Random.
  [[nodiscard]] std::uint64_t seed() const { return context_->seed; }

  /// Equal warnings are shown once, with a count, so keep changing numbers out of the text.
  void warn(const std::string& message) const { context_->warn(context_, message.c_str()); }

  /// Cheap. Long work calls it several times a second.
  void throw_if_cancelled() const {
    if (context_->is_cancelled(context_) != 0) throw Cancelled();
  }

  /// Splits `rows`, or only `subset` of them, keeping groups, copies and time order. `spec` names a splitter as a
  /// user would; an empty one asks for the host's usual cross-validation within a training set. Positions refer to
  /// `rows`. If the rows have times, the earliest ones are in no test set. Throws InvalidInput if these rows cannot be
  /// split so.
  [[nodiscard]] Splits split(const std::string& spec, std::uint64_t seed, const Rows& rows,
                             std::span<const Index> subset = {}) const {
    const fw_rows all = bridge::to_c(rows);
    return bridge::collect_splits(context_, [&](const fw_split_sink* sink) {
      return service<fw_split_service>(FW_SPLIT_SERVICE)
          .split(context_, bridge::or_null(spec), seed, &all, bridge::or_null(subset), std::ssize(subset), sink);
    });
  }

  /// Calls body(0) .. body(count - 1) on whichever of the host's threads are idle. To give the same bits on any
  /// number of threads, cut the work by the data's size alone and combine the parts in a fixed order.
  template <class Body>
  void parallel_for(Index count, const Body& body) const {
    bridge::Callback callback(context_, [&](Index index) { body(index); });
    bridge::check(context_, service<fw_parallel_service>(FW_PARALLEL_SERVICE)
                                .parallel_for(context_, count, &decltype(callback)::call, &callback));
  }

  /// How many threads this call may keep busy, for code that starts threads of its own. Results must not depend on it.
  [[nodiscard]] Index thread_count() const {
    const auto* loops = &service<fw_parallel_service>(FW_PARALLEL_SERVICE);
    return FW_HAS(loops, fw_parallel_service, thread_count) ? loops->thread_count(context_) : 1;
  }

  /// Throws InvalidInput, "WHAT needs about ... REMEDY", if the host knows that this many more bytes do not fit.
  void require_memory(double bytes, const std::string& what, const std::string& remedy) const {
    if (const auto* memory = static_cast<const fw_memory_service*>(context_->query(context_, FW_MEMORY_SERVICE)))
      bridge::check(context_, memory->require(context_, bytes, what.c_str(), remedy.c_str()));
  }

  /// For the library's own use.
  [[nodiscard]] const fw_context* c() const { return context_; }

 private:
  template <class Service>
  const Service& service(const char* id) const {
    const void* table = context_->query(context_, id);
    if (table == nullptr) throw Failure(std::string("the host does not offer ") + id + " in this call");
    return *static_cast<const Service*>(table);
  }

  const fw_context* context_;
};

}  // namespace foldwise
