#pragma once

#include <map>
#include <mutex>

#include "engine/journal.hpp"
#include "engine/pace.hpp"
#include "engine/workers.hpp"

namespace foldwise {

/// How much a study will ask of the engine.
struct Workload {
  Index task_rows = 0;      ///< The most rows that one task has.
  Cost cost{};              ///< Of all its tasks, for a dry run and for progress.
  double split_bytes = 0;   ///< What its splits take already.
  double result_bytes = 0;  ///< What it will keep of its tasks' outcomes.
  double cache_bytes = 0;   ///< The most that a model says it would cache in one task. It may need far less.
  double row_bytes = 0;     ///< The most that a task takes for one of its rows.
};

/// Runs a study's rounds of tasks. Executors, the journal and progress are all here, below every study.
class Engine {
 public:
  /// `components` are all that the study uses. Throws InvalidInput if the executor cannot run them, or if the tasks do
  /// not fit in memory.
  Engine(const Assignment& assignment, std::span<const Component* const> components, const Workload& workload);

  /// One outcome a task. Each is cut into pieces by its shape alone, so the executor cannot change a bit of it.
  std::vector<TaskOutcome> run(std::span<const Task> tasks);

  /// An estimate of what the data, the splits, the running tasks and their outcomes take together.
  [[nodiscard]] double memory_bytes() const { return memory_bytes_; }
  /// How long the workload should take on these workers.
  [[nodiscard]] double seconds_expected() const;
  [[nodiscard]] Executor executor() const { return executor_; }
  [[nodiscard]] int worker_count() const;
  [[nodiscard]] Index task_count() const { return progress_.tasks_done; }
  [[nodiscard]] Index reused_count() const { return reused_; }

 private:
  /// A part of a task, and where its cells belong.
  struct Piece {
    Task task;
    TaskOutcome* whole;
    Index first_split;
    Index first_setting;
    std::optional<Digest> key{};
    double seconds = 0;  ///< Expected, if progress is reported.
  };

  [[nodiscard]] double require_memory_for(const Workload& workload) const;
  void start_workers();
  void start_guest_workers();
  void cut(const Task& task, TaskOutcome& whole, std::vector<Piece>& pieces) const;
  void reuse_journal(std::vector<Piece>& pieces);
  /// They are either all of guests, or none is.
  void run_pieces(std::span<const Piece> pieces, int lanes);
  void accept(const Piece& piece, TaskOutcome outcome, bool reused);
  void announce(const Task& task, std::span<Piece> pieces);
  [[nodiscard]] std::optional<Digest> code_key(const Task& task);
  [[nodiscard]] int lanes_for(double memory) const;

  Assignment assignment_;
  std::vector<const Component*> components_;
  Executor executor_;
  bool exposed_;  ///< A component that is not bundled could end this process at any moment of a round.
  std::unique_ptr<Workers> workers_;  ///< Started by the first task that needs them.
  std::shared_ptr<const Data> guest_data_;
  std::unique_ptr<Workers> guest_workers_;  ///< Threads, whatever the executor.
  std::optional<Journal> journal_;
  std::optional<Digest> shared_digest_;
  std::map<const Component*, Digest> code_digests_;
  std::mutex mutex_;
  Progress progress_;
  Index reused_ = 0;
  Cost cost_;
  Pace pace_;
  double memory_bytes_;
};

}  // namespace foldwise
