#pragma once

#include "study/tuning/choice.hpp"
#include "study/tuning/criteria.hpp"
#include "study/tuning/setting_score.hpp"

namespace foldwise {

/// The inner loop. It sees a training set's rows and nothing else, and its splits depend on those rows alone.
class Tuner {
 public:
  /// With `ranks_models`, each choice also gets an `inner_error` by which the models can be compared. That is skipped
  /// if no procedure is tuned.
  Tuner(const Study& study, std::span<const Procedure> procedures, bool ranks_models);

  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] bool ranks_models() const { return ranks_models_; }
  /// Whether a choice depends on the training set at all.
  [[nodiscard]] bool looks_at_rows() const;

  /// Fills in the plan's `inner`, `select` and `models`. Returns the expected cost of tuning once on `rows`.
  Cost describe(std::span<const Index> rows, PlanInfo& plan) const;

  /// The expected cost of fitting each procedure's choice, and the members of any blend, on those splits of `rows`.
  [[nodiscard]] Cost cost_of_fits(std::span<const Index> rows, std::span<const Split> splits) const;

  /// About how many predicted numbers are kept in memory for a blend while tuning on `rows`.
  [[nodiscard]] Index numbers_kept(const Indices& rows) const;

  /// Draws the inner splits of a training set, but fits nothing. Throws InvalidInput if the rows cannot be split.
  void rehearse(const Indices& rows) const;

  /// Tunes every procedure on every training set. The result is indexed by training set and then by procedure.
  std::vector<std::vector<SharedChoice>> choose(Engine& engine, std::span<const Indices> training_sets) const;

 private:
  struct Work;

  [[nodiscard]] bool needs_own_splits(const Procedure& procedure) const;
  [[nodiscard]] bool is_member(const Procedure& procedure) const;
  [[nodiscard]] Index position_of(const Procedure& procedure) const;
  /// A Work for each of `all_`. Its inner splits are drawn, and its grid is still empty.
  [[nodiscard]] std::vector<Work> prepare(const Indices& rows) const;
  void find_grids(std::span<Work* const> works, const TaskRunner& run) const;
  [[nodiscard]] Cost cost_of(const Work& work) const;
  /// Asks `plan` for a search for each work that has not failed, runs them together, and passes each record to
  /// `decide`.
  void search(Engine& engine, std::span<Work* const> works, const std::function<std::optional<SearchJob>(Work&)>& plan,
              const std::function<void(Work&, const SearchRecord&)>& decide) const;
  void choose_by_criterion(Work& work, const SearchRecord& record) const;
  void choose_by_error(Work& work, const SearchRecord& record) const;
  /// Turns the works of one training set into choices. Blends get their weights here, once their members are tuned.
  [[nodiscard]] std::vector<SharedChoice> conclude(std::vector<Work>& works) const;

  const Study& study_;
  std::span<const Procedure> procedures_;
  std::vector<const Procedure*> all_;  ///< `procedures_`, then any members of a blend that are not among them.
  SelectRule rule_;
  bool ranks_models_;
  bool thrifty_ = true;  ///< No search was typed by the user, so fewer inner splits may do.
  /// The most rows in the shared inner splits: the largest `tuning_rows` of a tuned procedure. It is 0 for no limit,
  /// and -1 if no procedure is tuned.
  Index shared_cap_ = -1;
};

}  // namespace foldwise
