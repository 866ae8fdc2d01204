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
  /// Rank 0 dismisses the other ranks. If this rank leaves while another still depends on it, the job is aborted,
  /// because MPI_Finalize would wait for ever.
  ~Ranks();

  [[nodiscard]] Transport& transport() const { return *transport_; }

  /// The loop of every rank but 0: it answers rank 0's messages until it is dismissed.
  void serve(const Catalog& catalog);

  /// Tasks that were sent and not yet answered.
  int outstanding = 0;
  int abort_status = 1;

 private:
  std::unique_ptr<Transport> transport_;
  bool serving_ = false;
};

}  // namespace foldwise
