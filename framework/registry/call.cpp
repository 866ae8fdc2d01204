#include "registry/call.hpp"

#include <algorithm>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/catalog.hpp"
#include "registry/splitting.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

fw_status run_loop(const fw_context* context, Index count, fw_status (*body)(void*, Index), void* data) {
  const Suspect* caller = SuspectScope::current();
  return bridge::guard(context, [&] {
    parallel_for(count, [&](Index index) {
      const SuspectScope scope(caller);
      bridge::check(context, body(data, index));
    });
  });
}

fw_status check_memory(const fw_context* context, double bytes, const char* what, const char* remedy) {
  return bridge::guard(context, [&] { require_memory(bytes, bridge::or_empty(what), bridge::or_empty(remedy)); });
}

/// The splitter's own remedy for too few rows is to lower k. Here the host chose k, and it is already the lowest.
Splits default_splits(const Catalog& catalog, const Rows& rows, const Context& context) {
  const Index units = unit_count(rows);
  const Index times = time_count(rows);
  try {
    return draw_splits(catalog.configure("splitter", defaults::inner_split(units, times), context), rows, context);
  } catch (const InvalidInput&) {
    if (units > 1 && times != 1) throw;
    const std::string few = times == 1 ? "1 distinct time" : counted(units, rows.groups.empty() ? "row" : "group");
    throw InvalidInput(fmt::format(
        "a training set has only {}, too few to cross-validate. Use more data, or splits that train on more.", few));
  }
}

}  // namespace

Call::Call(const Services& services, std::uint64_t seed)
    : services_(services), context_{sizeof(fw_context), this, seed, fail, failure, warn, is_cancelled, query} {}

std::vector<std::string> Call::warnings() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> sorted = warnings_;
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

void Call::fail(const fw_context* context, const char* reason) {
  const std::lock_guard lock(of(context).mutex_);
  of(context).failure_ = with_mentions(bridge::or_empty(reason));
}

const char* Call::failure(const fw_context* context) {
  thread_local std::string copy;
  const std::lock_guard lock(of(context).mutex_);
  copy = of(context).failure_;
  return copy.empty() ? "it failed and gave no reason" : copy.c_str();
}

void Call::warn(const fw_context* context, const char* message) {
  const std::lock_guard lock(of(context).mutex_);
  of(context).warnings_.push_back(with_mentions(bridge::or_empty(message)));
}

std::int32_t Call::is_cancelled(const fw_context* context) {
  const std::atomic<bool>* cancel = of(context).services_.cancel;
  return cancel != nullptr && cancel->load(std::memory_order_relaxed) ? 1 : 0;
}

const void* Call::query(const fw_context* context, const char* id) {
  static constexpr fw_split_service splitting{sizeof(fw_split_service), split};
  static constexpr fw_parallel_service loops{sizeof(fw_parallel_service), run_loop, threads_allowed};
  static constexpr fw_memory_service memory{sizeof(fw_memory_service), check_memory};
  if (std::string_view(id) == FW_MEMORY_SERVICE) return &memory;
  if (std::string_view(id) == FW_SPLIT_SERVICE && of(context).services_.catalog != nullptr) return &splitting;
  return std::string_view(id) == FW_PARALLEL_SERVICE ? &loops : nullptr;
}

Index Call::threads_allowed(const fw_context* context) {
  const int share = of(context).services_.threads;
  return share > 0 ? share : thread_count();
}

fw_status Call::split(const fw_context* context, const char* spec, std::uint64_t seed, const fw_rows* rows,
                      const Index* subset, Index subset_count, const fw_split_sink* sink) {
  return bridge::guard(context, [&] {
    const Services& services = of(context).services_;
    const std::span<const Index> positions = bridge::span_of(subset, subset_count);
    const Rows all = bridge::from_c(*rows);
    require_in_range(positions, all.count(), "a subset to split");
    const RowSubset part(all, positions);
    const Rows chosen = subset == nullptr ? all : part.view();

    const Call call(services, seed);
    Splits splits = spec != nullptr ? draw_splits(services.catalog->configure("splitter", spec, call), chosen, call)
                                    : default_splits(*services.catalog, chosen, call);
    if (subset != nullptr) {
      for (Split& one : splits) one = within(positions, one);
    }
    for (const std::string& warning : call.warnings()) warn(context, warning.c_str());
    bridge::put_all(context, *sink, splits);
  });
}

}  // namespace foldwise
