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
  /// Rank 0 dismisses the others, or ends the job if some are still at a task.
  ~Ranks();

  [[nodiscard]] Transport& transport() const { return *transport_; }

  /// For the other ranks: answers rank 0 until dismissed.
  void serve(const Catalog& catalog) const;

  /// Tasks that were sent and not yet answered.
  int outstanding = 0;

 private:
  std::unique_ptr<Transport> transport_;
};

}  // namespace foldwise
