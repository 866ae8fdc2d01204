// The MPI executor. Rank 0 plans, hands out tasks and keeps the journal; each other rank is one worker.
#include "engine/ranks.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "engine/wire.hpp"
#include "engine/workers.hpp"
#include "options/messages.hpp"
#include "registry/cpu_level.hpp"
#include "registry/library.hpp"
#include "registry/loaded_code.hpp"
#include "system/archive.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using namespace std::chrono_literals;

/// The first byte of a message from rank 0.
constexpr char identify = 'i';
constexpr char brief = 'b';
constexpr char perform = 'p';
constexpr char dismiss = 'd';

Ranks* current = nullptr;

/// MPI's blocking receive spins, which would take a core from a worker. This polls instead, and sleeps for a sixteenth
/// of the time that it has already waited, up to 1 ms.
std::optional<Transport::Message> receive_within(Transport& transport, std::chrono::nanoseconds patience) {
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    if (std::optional<Transport::Message> message = transport.try_receive()) return message;
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > patience) return std::nullopt;
    if (waited < 100us) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::min<std::chrono::nanoseconds>(waited / 16, 1ms));
    }
  }
}

Transport::Message receive(Transport& transport) { return *receive_within(transport, std::chrono::nanoseconds::max()); }

/// Ranks with and without AVX-512 may share a job, since their BLAS kernels differ anyway. So the digest of a plugin
/// that has builds for both covers the two files, whichever was loaded.
Digest plugin_digest(const std::filesystem::path& library) {
  const std::filesystem::path folder = library.parent_path().parent_path();
  const std::filesystem::path narrow = folder_of_level(folder, "x86-64-v3") / library.filename();
  const std::filesystem::path wide = folder_of_level(folder, "x86-64-v4") / library.filename();
  const bool has_both = (library == narrow || library == wide) && exists(narrow) && exists(wide);
  return has_both ? Digest().add(file_digest(narrow)).add(file_digest(wide)) : content_digest(library);
}

/// The name and the digest of each library, the host's included.
std::vector<std::string> fingerprint(const Catalog& catalog) {
  std::vector<std::string> lines = catalog.libraries();
  for (std::string& line : lines)
    line = std::filesystem::path(line).filename().string() + '/' + plugin_digest(line).hex();
  lines.push_back(host_library().filename().string() + '/' + content_digest(host_library()).hex());
  std::sort(lines.begin(), lines.end());
  return lines;
}

class MpiWorkers final : public RemoteWorkers {
 public:
  MpiWorkers(Ranks& ranks, const Assignment& assignment)
      : RemoteWorkers(assignment.services), ranks_(ranks), transport_(ranks.transport()) {
    require_same_libraries(*assignment.services.catalog);
    const Data& data = assignment.data;
    const std::string_view features = data.features.bytes();
    std::string briefing = briefing_bytes(data, assignment.settings);
    tell_all(brief + packed(std::pair(std::ssize(briefing), std::ssize(features))));
    transport_.broadcast(briefing);
    transport_.broadcast({const_cast<char*>(features.data()), features.size()});
  }

  [[nodiscard]] int count() const override { return transport_.size() - 1; }

 private:
  void tell_all(const std::string& message) {
    for (int rank = 1; rank < transport_.size(); ++rank) transport_.send(rank, message);
  }

  void require_same_libraries(const Catalog& catalog) {
    tell_all({identify});
    const std::vector<std::string> own = fingerprint(catalog);
    std::string complaint;
    for (int answers = 0; answers < count(); ++answers) {
      const Transport::Message message = foldwise::receive(transport_);
      const auto theirs = unpacked<std::vector<std::string>>(message.bytes);
      std::vector<std::string> different;
      std::set_symmetric_difference(own.begin(), own.end(), theirs.begin(), theirs.end(),
                                    std::back_inserter(different));
      if (different.empty()) continue;
      complaint = compose(
          "rank {} and rank 0 differ in the plugin {}.\nInstall the same files everywhere; on mixed processors, pass "
          "[cpu baseline].",
          message.rank, split_at(different.front(), '/').front());
    }
    if (!complaint.empty()) throw InvalidInput(complaint);
  }

  void send(int worker, std::string_view task) override {
    transport_.send(worker + 1, perform + std::string(task));
    ++ranks_.outstanding;
  }

  std::optional<Reply> receive() override {
    std::optional<Transport::Message> message = receive_within(transport_, 20ms);
    if (!message) return std::nullopt;
    --ranks_.outstanding;
    return Reply{message->rank - 1, std::move(message->bytes), {}};
  }

  Ranks& ranks_;
  Transport& transport_;
};

}  // namespace

Ranks::Ranks() {
  if (current != nullptr) throw InvalidInput("this process already takes part in an MPI job.");
  OpenTransport open = nullptr;
  try {
    open = reinterpret_cast<OpenTransport>(load_function(home_folder() / "mpi.so", "foldwise_open_transport"));
  } catch (const InvalidInput& error) {
    throw InvalidInput(
        compose("[executor mpi] is not available: {}\nInstall Open MPI (openmpi-bin and libopenmpi-dev), and build "
                "Foldwise again.",
                error.what()));
  }
  transport_.reset(open());
  current = this;
}

Ranks::~Ranks() {
  current = nullptr;
  if (outstanding > 0 || serving_) transport_->abort(abort_status);
  for (int rank = 1; transport_->rank() == 0 && rank < transport_->size(); ++rank)
    transport_->send(rank, std::string{dismiss});
}

void Ranks::serve(const Catalog& catalog) {
  serving_ = true;
  std::optional<RemoteRunner> runner;
  with_threads(1, [&] {
    for (std::string order; (order = receive(*transport_).bytes)[0] != dismiss;) {
      const std::string_view content = std::string_view(order).substr(1);
      if (order[0] == identify) transport_->send(0, packed(fingerprint(catalog)));
      if (order[0] == perform) transport_->send(0, runner->answer(content));
      if (order[0] != brief) continue;
      const auto [briefing_size, feature_bytes] = unpacked<std::pair<Index, Index>>(content);
      std::string briefing(briefing_size, '\0');
      runner.reset();
      const auto buffer = std::make_shared<const Buffer>((feature_bytes + 7) / 8);
      const std::span<char> features(reinterpret_cast<char*>(buffer->data()), feature_bytes);
      transport_->broadcast(briefing);
      transport_->broadcast(features);
      runner.emplace(catalog, briefing, std::string_view(features.data(), features.size()), buffer);
    }
  });
  serving_ = false;
}

std::unique_ptr<Workers> mpi_workers(const Assignment& assignment) {
  if (current == nullptr || current->transport().rank() != 0)
    throw InvalidInput("the MPI executor needs an MpiJob, and its studies run on rank 0.");
  if (current->transport().size() < 2) {
    throw InvalidInput(
        compose("[executor mpi] needs at least 2 ranks, since rank 0 only hands out tasks.\nStart it as: mpirun -n 4 "
                "foldwise ..."));
  }
  if (current->outstanding > 0) throw InvalidInput("the ranks are still at the tasks of a study that was cancelled.");
  return std::make_unique<MpiWorkers>(*current, assignment);
}

}  // namespace foldwise
