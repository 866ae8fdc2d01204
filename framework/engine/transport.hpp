#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace foldwise {

/// The little of MPI that the engine needs. It lives in a module of its own, so that nothing else depends on MPI.
/// As in MPI by default, an error ends the whole job.
class Transport {
 public:
  struct Message {
    int rank;
    std::string bytes;
  };

  /// Finalizes MPI, unless the application had initialized it.
  virtual ~Transport() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;

  virtual void send(int rank, std::string_view bytes) = 0;
  /// Returns a message from any rank, if one has arrived.
  virtual std::optional<Message> try_receive() = 0;
  /// Copies rank 0's bytes to every rank. All ranks must call it with the same size.
  virtual void broadcast(std::span<char> bytes) = 0;
  virtual void abort(int status) = 0;
};

/// What the module exports under the name foldwise_open_transport. The caller owns the result. It throws InvalidInput
/// if MPI is in no state to be used.
using OpenTransport = Transport* (*)();

}  // namespace foldwise
