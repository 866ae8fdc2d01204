#pragma once

#include <map>
#include <mutex>
#include <set>

#include "engine/journal.hpp"
#include "engine/pace.hpp"
#include "engine/workers.hpp"

namespace foldwise {

/// How much a study will ask of the engine.
struct Workload {
  Index task_rows = 0;      ///< The most rows that one task has.
  Cost cost{};              ///< The cost of all its tasks, for a dry run and for progress.
  double split_bytes = 0;   ///< The memory that its splits already take.
  double result_bytes = 0;  ///< The memory for the outcomes that it will keep.
  double cache_bytes = 0;   ///< The most that a model says it would cache in one task. It may need far less.
  double row_bytes = 0;     ///< The most memory that a task needs for each of its rows.
};

/// Runs a study's rounds of tasks. It chooses the executor, keeps the journal and reports progress for every study.
class Engine {
 public:
  /// `components` are all that the study uses. Throws InvalidInput if the executor cannot run them, or if the tasks do
  /// not fit in memory.
  Engine(const Assignment& assignment, std::span<const Component* const> components, const Workload& workload);

  /// Returns one outcome for each task. Tasks are cut into pieces in a way that does not depend on the executor or the
  /// number of workers, so the results are the same to the bit.
  std::vector<TaskOutcome> run(std::span<const Task> tasks);

  /// An estimate of what the data, the splits, the running tasks and their outcomes take together.
  [[nodiscard]] double memory_bytes() const { return memory_bytes_; }
  /// How long the workload should take on these workers.
  [[nodiscard]] double seconds_expected() const;
  [[nodiscard]] Executor executor() const { return executor_; }
  [[nodiscard]] int worker_count() const;
  [[nodiscard]] Index task_count() const { return progress_.tasks_done; }
  /// How many of the tasks an earlier run had left in the journal.
  [[nodiscard]] Index reused_count() const { return reused_; }

 private:
  /// The part of a task that one worker runs, and where its cells go in the `whole` outcome.
  struct Piece {
    Task task;
    TaskOutcome* whole;
    Index first_split;
    Index first_setting;
    std::optional<Digest> key{};  ///< Its key in the journal. Absent if the piece is not journalled.
    double seconds = 0;           ///< The expected time, if progress is reported.
  };

  /// Returns the estimate for memory_bytes(). Throws InvalidInput if the workload does not fit.
  [[nodiscard]] double require_memory_for(const Workload& workload) const;
  void start_workers();
  void start_guest_workers();
  void cut(const Task& task, TaskOutcome& whole, std::vector<Piece>& pieces) const;
  /// Accepts the outcomes that the journal already has, and removes those pieces.
  void reuse_journal(std::vector<Piece>& pieces);
  /// Runs at most `lanes` pieces at a time. Either all of the pieces have a guest model, or none has.
  void run_pieces(std::span<const Piece> pieces, int lanes);
  void keep_in_journal(const Digest& key, std::string_view outcome);
  /// Moves a piece's cells into its task's outcome, and reports progress.
  void accept(const Piece& piece, TaskOutcome outcome, bool reused);
  /// Adds a task's pieces to the work that progress is measured against.
  void announce(const Task& task, std::span<Piece> pieces);
  [[nodiscard]] std::optional<Digest> code_key(const Task& task);
  [[nodiscard]] int lanes_for(double memory) const;

  Assignment assignment_;
  std::vector<const Component*> components_;
  Executor executor_;
  /// An outside component runs in this process and could crash it, so the journal commits after every outcome.
  bool commits_each_outcome_;
  std::unique_ptr<Workers> workers_;  ///< Started by the first task that needs them.
  std::shared_ptr<const Data> guest_data_;
  std::unique_ptr<Workers> guest_workers_;  ///< Threads, whatever the executor.
  std::optional<Journal> journal_;
  std::optional<Digest> shared_digest_;
  std::map<const Component*, Digest> code_digests_;
  std::mutex mutex_;
  Progress progress_;
  /// The keys that this run added to the journal. A search may ask for such a task again, which is not counted as
  /// reuse.
  std::set<Digest> journalled_;
  Index reused_ = 0;
  Cost cost_;
  Pace pace_;
  double memory_bytes_;
};

}  // namespace foldwise
