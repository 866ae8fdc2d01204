// All of the host's use of oneTBB.
#pragma once

#include <foldwise/rows.hpp>
#include <functional>

namespace foldwise {

/// The cores that this process may use, by its affinity and its control groups' quota.
int core_count();

/// The threads that a parallel loop may use here.
int thread_count();

/// Runs `work`, whose parallel loops then share at most `jobs` threads; 0 means one a core.
void with_threads(int jobs, const std::function<void()>& work);

/// Runs `work`. While it waits in a parallel loop, this thread takes up no other work, so it may hold a lock.
void without_other_work(const std::function<void()>& work);

/// Calls body(0) .. body(count - 1), starting them in that order. If bodies throw, the exception of the lowest index
/// comes out, so that an error does not depend on timing. Loops nest, and no more bodies of one loop are under
/// way than there are threads, or than `lanes` if that is not 0.
void parallel_for(Index count, const std::function<void(Index)>& body, int lanes = 0);

/// The same for consecutive blocks of `block` indices: body(first, end).
void parallel_blocks(Index count, Index block, const std::function<void(Index, Index)>& body);

}  // namespace foldwise
