#pragma once

#include "study/tuning/criteria.hpp"
#include "study/tuning/setting_score.hpp"

namespace foldwise {

/// What a procedure's tuning made of one training set.
struct Choice {
  Setting setting{};
  std::string text{};
  double threshold = undefined;
  double inner_error = undefined;  ///< On the inner splits that all models share, if they are ranked.
  std::string failure{};
};

using SharedChoice = std::shared_ptr<const Choice>;

/// The inner loop. It sees a training set's rows and nothing else, and its splits depend on those rows alone.
class Tuner {
 public:
  /// With `ranks_models`, each choice also gets an `inner_error`, provided that any procedure is tuned.
  Tuner(const Study& study, std::span<const Procedure> procedures, bool ranks_models);

  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] bool ranks_models() const { return ranks_models_; }
  /// Whether a choice depends on the training set at all.
  [[nodiscard]] bool looks_at_rows() const;

  /// Fills in `inner`, `select` and `models`, and returns the cells that tuning on `rows` takes.
  Index describe(std::span<const Index> rows, PlanInfo& plan) const;

  /// Draws the inner splits of a training set and fits nothing, so that it throws if tuning on it would.
  void rehearse(const Indices& rows) const;

  /// For each training set, one choice a procedure.
  std::vector<std::vector<SharedChoice>> choose(Engine& engine, std::span<const Indices> training_sets) const;

 private:
  struct InnerSplits;
  struct Work;

  [[nodiscard]] std::string inner_spec(const Rows& rows) const;
  [[nodiscard]] std::shared_ptr<const InnerSplits> draw(const Indices& rows, Index cap) const;
  [[nodiscard]] bool needs_inner_splits(const Procedure& procedure) const;
  /// One for each procedure, with its inner splits but without its grid.
  [[nodiscard]] std::vector<Work> prepare(const Indices& rows) const;
  void find_grids(std::span<Work* const> works, const TaskRunner& run) const;
  /// Runs the searches that `plan` gives for those of the works that have not failed, and then `decide` on each record.
  void search(Engine& engine, std::span<Work* const> works, const std::function<std::optional<SearchJob>(Work&)>& plan,
              const std::function<void(Work&, const SearchRecord&)>& decide) const;
  void choose_by_criterion(Work& work, const SearchRecord& record) const;
  void choose_by_error(Work& work, const SearchRecord& record) const;

  const Study& study_;
  std::span<const Procedure> procedures_;
  SelectRule rule_;
  bool ranks_models_;
  Index shared_cap_ = -1;  ///< The widest of the tuned procedures' caps on rows.
};

}  // namespace foldwise
