#include "system/threads.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>

#include "system/control_groups.hpp"

namespace foldwise {
namespace {

/// Hands out the indices of a loop to threads, and keeps the exception of the lowest index.
class Loop {
 public:
  Loop(Index count, const std::function<void(Index)>& body) : end_(count), body_(body) {}

  void work() noexcept {
    for (Index index = next_++; index < end_; index = next_++) {
      try {
        body_(index);
      } catch (...) {
        const std::lock_guard lock(mutex_);
        if (index < end_) {
          end_ = index;
          error_ = std::current_exception();
        }
      }
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::atomic<Index> next_ = 0;
  std::atomic<Index> end_;
  const std::function<void(Index)>& body_;
  std::mutex mutex_;
  std::exception_ptr error_;
};

}  // namespace

int core_count() {
  static const double quota = std::ceil(ControlGroups().cpu_quota());
  return static_cast<int>(std::min<double>(tbb::info::default_concurrency(), quota));
}

int thread_count() { return std::min(tbb::this_task_arena::max_concurrency(), core_count()); }

void with_threads(int jobs, const std::function<void()>& work) {
  tbb::task_arena(jobs > 0 ? std::min(jobs, core_count()) : core_count()).execute(work);
}

void without_other_work(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

void parallel_for(Index count, const std::function<void(Index)>& body, int lanes) {
  const Index threads = count > 1 ? std::min<Index>({count, thread_count(), lanes > 0 ? lanes : count}) : 1;
  if (threads == 1) {
    for (Index index = 0; index < count; ++index) body(index);
    return;
  }
  Loop loop(count, body);
  tbb::task_group helpers;
  // One TBB task for each thread, not for each index. A thread that finds no index left is then free to help with the
  // inner loops of the bodies that still run.
  for (Index helper = 1; helper < threads; ++helper) helpers.run([&] { loop.work(); });
  loop.work();
  helpers.wait();
  loop.rethrow();
}

void parallel_blocks(Index count, Index block, const std::function<void(Index, Index)>& body) {
  parallel_for((count + block - 1) / block,
               [&](Index index) { body(index * block, std::min(count, (index + 1) * block)); });
}

}  // namespace foldwise
