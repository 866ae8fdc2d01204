#pragma once

#include <optional>
#include <string>

namespace foldwise {

/// Limits OpenBLAS to one thread for the whole process, through the environment and in any copy that is already loaded.
/// Nested inside the host's threads, its own threads are many times slower and change the results' last bits.
void pin_blas();

/// An OpenBLAS that is built on OpenMP reads only OMP_NUM_THREADS, and only while it is being loaded. This guard sets
/// that variable to 1 and then restores it, so that child processes started later are not limited to one thread.
class OneOpenMpThread {
 public:
  OneOpenMpThread();
  OneOpenMpThread(const OneOpenMpThread&) = delete;
  OneOpenMpThread& operator=(const OneOpenMpThread&) = delete;
  ~OneOpenMpThread();

 private:
  std::optional<std::string> before_;
};

/// Limits an already loaded OpenBLAS to one thread while at least one of these guards exists. The last guard restores
/// the earlier thread count. The environment is not changed.
class OneBlasThread {
 public:
  OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;
  OneBlasThread& operator=(const OneBlasThread&) = delete;
  ~OneBlasThread();
};

}  // namespace foldwise
