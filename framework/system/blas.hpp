#pragma once

#include <optional>
#include <string>

namespace foldwise {

/// OpenBLAS's own threads, under the host's, are many times slower and change the bits. This changes the environment,
/// and any OpenBLAS that is already loaded, for the whole process.
void pin_blas();

/// An OpenBLAS that is built on OpenMP heeds only OMP_NUM_THREADS, and only as it loads. This sets that variable to 1
/// for as long as it lives, so that the programs which this one starts later are not held to one thread.
class OneOpenMpThread {
 public:
  OneOpenMpThread();
  OneOpenMpThread(const OneOpenMpThread&) = delete;
  OneOpenMpThread& operator=(const OneOpenMpThread&) = delete;
  ~OneOpenMpThread();

 private:
  std::optional<std::string> before_;
};

/// Holds an OpenBLAS that is loaded to one thread while any of these lives, and then gives it back the number that it
/// had. It leaves the environment alone.
class OneBlasThread {
 public:
  OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;
  OneBlasThread& operator=(const OneBlasThread&) = delete;
  ~OneBlasThread();
};

}  // namespace foldwise
