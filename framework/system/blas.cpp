#include "system/blas.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <mutex>

namespace foldwise {
namespace {

struct OpenBlas {
  std::mutex mutex;
  int (*get_threads)() = nullptr;
  void (*set_threads)(int) = nullptr;
  int holders = 0;
  int threads_before = 1;

  /// Call it with the mutex held.
  bool is_loaded() {
    if (set_threads != nullptr) return true;
    void* library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_NOLOAD);
    if (library == nullptr) return false;
    get_threads = reinterpret_cast<int (*)()>(dlsym(library, "openblas_get_num_threads"));
    set_threads = reinterpret_cast<void (*)(int)>(dlsym(library, "openblas_set_num_threads"));
    return set_threads != nullptr;
  }
};

OpenBlas open_blas;

}  // namespace

void pin_blas() {
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  const std::lock_guard lock(open_blas.mutex);
  open_blas.threads_before = 1;
  if (open_blas.is_loaded()) open_blas.set_threads(1);
}

OneOpenMpThread::OneOpenMpThread() {
  if (const char* value = std::getenv("OMP_NUM_THREADS")) before_ = value;
  setenv("OMP_NUM_THREADS", "1", 1);
}

OneOpenMpThread::~OneOpenMpThread() {
  before_ ? setenv("OMP_NUM_THREADS", before_->c_str(), 1) : unsetenv("OMP_NUM_THREADS");
}

OneBlasThread::OneBlasThread() {
  const std::lock_guard lock(open_blas.mutex);
  if (open_blas.holders++ > 0 || !open_blas.is_loaded()) return;
  open_blas.threads_before = open_blas.get_threads();
  if (open_blas.threads_before != 1) open_blas.set_threads(1);
}

OneBlasThread::~OneBlasThread() {
  const std::lock_guard lock(open_blas.mutex);
  if (--open_blas.holders == 0 && open_blas.threads_before != 1) open_blas.set_threads(open_blas.threads_before);
}

}  // namespace foldwise
