#pragma once

#include "study/tuning/choice.hpp"
#include "study/tuning/criteria.hpp"
#include "study/tuning/setting_score.hpp"

namespace foldwise {

/// The inner loop. It sees a training set's rows and nothing else, and its splits depend on those rows alone.
class Tuner {
 public:
  /// With `ranks_models`, each choice also gets an `inner_error`, provided that any procedure is tuned.
  Tuner(const Study& study, std::span<const Procedure> procedures, bool ranks_models);

  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] bool ranks_models() const { return ranks_models_; }
  /// Whether a choice depends on the training set at all.
  [[nodiscard]] bool looks_at_rows() const;

  /// Fills in `inner`, `select` and `models`, and returns what tuning on `rows` takes.
  Cost describe(std::span<const Index> rows, PlanInfo& plan) const;

  /// What it takes to fit each procedure's choice on those splits of `rows`, with the members of any blend.
  [[nodiscard]] Cost cost_of_fits(std::span<const Index> rows, std::span<const Split> splits) const;

  /// About how many predicted numbers it holds for a blend while it tunes on `rows`.
  [[nodiscard]] Index numbers_kept(const Indices& rows) const;

  /// Draws the inner splits of a training set and fits nothing, so that it throws if tuning on it would.
  void rehearse(const Indices& rows) const;

  /// For each training set, one choice a procedure.
  std::vector<std::vector<SharedChoice>> choose(Engine& engine, std::span<const Indices> training_sets) const;

 private:
  struct Work;

  [[nodiscard]] bool needs_own_splits(const Procedure& procedure) const;
  [[nodiscard]] bool is_member(const Procedure& procedure) const;
  [[nodiscard]] Index position_of(const Procedure& procedure) const;
  /// One for each of `all_`, with its inner splits but without its grid.
  [[nodiscard]] std::vector<Work> prepare(const Indices& rows) const;
  void find_grids(std::span<Work* const> works, const TaskRunner& run) const;
  [[nodiscard]] Cost cost_of(const Work& work) const;
  /// Runs the searches that `plan` gives for those of the works that have not failed, and then `decide` on each record.
  void search(Engine& engine, std::span<Work* const> works, const std::function<std::optional<SearchJob>(Work&)>& plan,
              const std::function<void(Work&, const SearchRecord&)>& decide) const;
  void choose_by_criterion(Work& work, const SearchRecord& record) const;
  void choose_by_error(Work& work, const SearchRecord& record) const;
  /// Of the works of one training set. It is here that a blend is weighed.
  [[nodiscard]] std::vector<SharedChoice> conclude(std::vector<Work>& works) const;

  const Study& study_;
  std::span<const Procedure> procedures_;
  std::vector<const Procedure*> all_;  ///< Those, and then the members of a blend that are not among them.
  SelectRule rule_;
  bool ranks_models_;
  bool thrifty_ = true;    ///< Every search is a default one.
  Index shared_cap_ = -1;  ///< The widest of the tuned procedures' caps on rows.
};

}  // namespace foldwise
