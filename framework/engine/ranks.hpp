#pragma once

#include <memory>

#include "engine/transport.hpp"
#include "registry/catalog.hpp"

namespace foldwise {

/// This process's part in an MPI job. There is at most one, and mpi_workers finds it.
class Ranks {
 public:
  /// Throws InvalidInput if MPI cannot be loaded.
  Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  /// Rank 0 dismisses the others. A rank that leaves while another depends on it aborts the job, since finalizing MPI
  /// would
  /// wait for all the ranks, and so for ever.
  ~Ranks();

  [[nodiscard]] Transport& transport() const { return *transport_; }

  /// For the other ranks: answers rank 0 until dismissed.
  void serve(const Catalog& catalog);

  /// Tasks that were sent and not yet answered.
  int outstanding = 0;
  int abort_status = 1;

 private:
  std::unique_ptr<Transport> transport_;
  bool serving_ = false;
};

}  // namespace foldwise
