#pragma once

#include <chrono>
#include <foldwise/host/result.hpp>
#include <map>

#include "engine/engine.hpp"
#include "registry/catalog.hpp"
#include "registry/handles.hpp"
#include "system/threads.hpp"

namespace foldwise {

/// What every step of one study works with: the data, the options, the loss, the engine, and the remarks so far.
class Study {
 public:
  /// Checks the options that all studies share.
  Study(SharedCatalog catalog, const Data& data, const StudyOptions& options);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  [[nodiscard]] const SharedCatalog& shared_catalog() const { return catalog_; }
  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] const Data& data() const { return *data_; }
  [[nodiscard]] const StudyOptions& options() const { return options_; }
  [[nodiscard]] const Services& services() const { return services_; }
  [[nodiscard]] const Instance& loss_instance() const { return ground_.loss; }
  [[nodiscard]] const LossHandle& loss() const { return loss_; }
  /// All the rows that may be trained on.
  [[nodiscard]] std::span<const Index> own_rows() const { return std::span(every_row_).first(data_->own_rows); }
  [[nodiscard]] std::span<const Index> every_row() const { return every_row_; }

  /// Notes the component for the result's record, as `configure` does.
  const Component& use(const Component& component);
  Instance configure(std::string_view kind, const std::string& spec);
  /// A loss that is checked against the data by a trial on made-up predictions.
  Instance configure_loss(const std::string& spec);

  /// A seed from --seed, what it is for, and the rows concerned.
  [[nodiscard]] std::uint64_t seed_for(std::string_view purpose, std::span<const Index> rows = {}) const;

  /// Starts the engine for the models and the loss in use, if tasks with that many rows fit in memory.
  void start(Index task_rows, double expected_cells);
  /// The warnings of each task go under the label with the same number; with no labels they are dropped.
  std::vector<TaskOutcome> run(std::span<const Task> tasks, std::span<const std::string> labels);

  /// The parallel loop for work that calls components.
  void for_each(Index count, const std::function<void(Index)>& body) const;

  /// Any thread may call these. A warning that repeats is given once, with its count.
  void warn(const std::string& message, std::string_view subject = {});
  void keep_warnings(const Call& call, std::string_view subject = {});
  void note(std::string message);

  /// Fills in what all results have.
  void finish(StudyResult& result) const;

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();

  std::shared_ptr<const Catalog> catalog_;
  const Data* data_;
  const StudyOptions& options_;
  Services services_;
  std::vector<const Component*> used_;
  bool serial_ = false;
  Ground ground_;
  LossHandle loss_;
  Indices every_row_;
  std::optional<Engine> engine_;
  double memory_ = 0;
  std::mutex mutex_;
  std::vector<std::string> notes_;
  std::map<std::string, std::map<std::string, Index>> warnings_;  ///< By message, then by subject.
};

/// Whether `a` is better than `b` by more than rounding.
bool is_better(double a, double b, bool higher_is_better);

/// "regression", "two classes" or "several classes", and the capability that it takes.
std::pair<std::string, Capabilities> task_of(const Data& data);

/// What a loss needs of a model.
Outputs needs_of(const Component& loss);

}  // namespace foldwise
