#include "engine/transport.hpp"

#include <mpi.h>

#include <algorithm>
#include <foldwise/errors.hpp>

namespace foldwise {
namespace {

/// MPI counts in an int, so anything longer goes in pieces. A message ends with a piece that is not full.
constexpr std::size_t piece_size = std::size_t{1} << 30U;

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized != 0) {
      throw InvalidInput(
          "MPI has been finalized, and cannot start again. Run all the studies under one MpiJob, or call "
          "MPI_Init_thread and MPI_Finalize yourself, around all of them.");
    }
    MPI_Initialized(&borrowed_);
    int level = 0;
    if (borrowed_ == 0) MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &level);
    if (!allows_this_thread()) {
      if (borrowed_ == 0) MPI_Finalize();
      throw InvalidInput(
          "MPI does not allow a program with threads to call it from this one. Initialize it with MPI_Init_thread and "
          "MPI_THREAD_SERIALIZED.");
    }
    // A communicator of its own keeps these messages apart from an embedding application's.
    MPI_Comm_dup(MPI_COMM_WORLD, &world_);
    MPI_Comm_rank(world_, &rank_);
    MPI_Comm_size(world_, &size_);
  }

  ~MpiTransport() override {
    MPI_Comm_free(&world_);
    if (borrowed_ == 0) MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void send(int rank, std::string_view bytes) override {
    for (std::size_t start = 0; start <= bytes.size(); start += piece_size) {
      const std::string_view piece = bytes.substr(start, piece_size);
      MPI_Send(piece.data(), static_cast<int>(piece.size()), MPI_BYTE, rank, 0, world_);
    }
  }

  std::optional<Message> try_receive() override {
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, world_, &arrived, &status);
    // A probe also drives MPI's progress, so a second may see a message that the first missed.
    if (arrived == 0) MPI_Iprobe(MPI_ANY_SOURCE, 0, world_, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    Message message{status.MPI_SOURCE, {}};
    for (int count = piece_size; count == piece_size;) {
      MPI_Probe(message.rank, 0, world_, &status);
      MPI_Get_count(&status, MPI_BYTE, &count);
      message.bytes.resize(message.bytes.size() + count);
      MPI_Recv(message.bytes.data() + message.bytes.size() - count, count, MPI_BYTE, message.rank, 0, world_,
               MPI_STATUS_IGNORE);
    }
    return message;
  }

  void broadcast(std::span<char> bytes) override {
    for (std::size_t start = 0; start < bytes.size(); start += piece_size) {
      MPI_Bcast(bytes.data() + start, static_cast<int>(std::min(piece_size, bytes.size() - start)), MPI_BYTE, 0,
                world_);
    }
  }

  void abort(int status) override { MPI_Abort(world_, status); }

 private:
  /// A study has threads, but only the one that started it calls MPI.
  static bool allows_this_thread() {
    int level = 0;
    int is_main = 0;
    MPI_Query_thread(&level);
    MPI_Is_thread_main(&is_main);
    return level >= MPI_THREAD_SERIALIZED || (level == MPI_THREAD_FUNNELED && is_main != 0);
  }

  int borrowed_ = 0;
  MPI_Comm world_{};
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace
}  // namespace foldwise

extern "C" __attribute__((visibility("default"))) foldwise::Transport* foldwise_open_transport() {
  return new foldwise::MpiTransport();
}
