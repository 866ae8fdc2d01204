// All of the host's use of oneTBB.
#pragma once

#include <foldwise/rows.hpp>
#include <functional>

namespace foldwise {

/// The cores that this process may use, by its affinity and its control groups' quota.
int core_count();

/// The threads that a parallel loop may use here.
int thread_count();

/// Runs `work`, whose parallel loops then share at most `jobs` threads. 0 means one for each core.
void with_threads(int jobs, const std::function<void()>& work);

/// Runs `work` in isolation: while it waits in a parallel loop, this thread steals no unrelated task. That makes it
/// safe to hold a lock around the loop.
void without_other_work(const std::function<void()>& work);

/// Calls body(0) .. body(count - 1) in parallel, starting them in that order. If several bodies throw, the exception of
/// the lowest index is rethrown, so that the error does not depend on timing. Loops may nest. At most one body a thread
/// runs at a time, and at most `lanes` in all unless that is 0.
void parallel_for(Index count, const std::function<void(Index)>& body, int lanes = 0);

/// The same for consecutive blocks of `block` indices: body(first, end).
void parallel_blocks(Index count, Index block, const std::function<void(Index, Index)>& body);

}  // namespace foldwise
