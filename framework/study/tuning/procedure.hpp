#pragma once

#include "study/problem/study.hpp"
#include "study/tuning/loop.hpp"

namespace foldwise {

/// A model with all that is decided before it meets a training set: its search, and how its labels are made.
struct Procedure {
  std::string label;
  SearchSpace space;
  Grid grid;              ///< For all the study's rows.
  Index tuning_rows = 0;  ///< The most that its tuning sees; 0 for no limit.
  Request for_loss{};     ///< For fits that are only scored.
  Request for_report{};  ///< For fits whose predictions are kept: also the outputs that come free or that metrics need.
  bool tunes_threshold = false;
  bool depends_on_rows = false;  ///< Its default search does.
  /// On splits that take turns it is fitted once, to all their rows.
  bool fits_once = false;

  [[nodiscard]] const Component& model() const { return space.component(); }
  [[nodiscard]] bool is_tuned() const { return grid.settings.size() > 1 || tunes_threshold; }

  /// A default search may depend on the `rows` that it runs on, and on the smallest training set that it will fit.
  [[nodiscard]] Grid grid_for(const Problem& problem, std::span<const Index> rows, Index smallest_training) const;

  /// The search among those settings, as a job for the tuning loop.
  [[nodiscard]] SearchJob job(const Grid& among, std::span<const Index> rows, std::span<const Split* const> splits,
                              Request request) const;

  [[nodiscard]] PlanInfo::Model info() const;
};

/// One for each spec, with distinct labels. `rows` are those that default searches are sized by, and
/// `smallest_training` is as for grid_for. Throws InvalidInput for a model that cannot do what the study needs.
std::vector<Procedure> plan_procedures(const Study& study, const std::vector<std::string>& specs, Outputs metric_needs,
                                       std::span<const Index> rows, Index smallest_training);

/// Makes the baseline the best constant under the study's loss.
///
/// Leaving rows out tilts the others against them: without one of five patients, the controls are the majority. A
/// baseline that followed that tilt would be worse than guessing, and noise would beat it. So where splits take turns,
/// as the outer ones do if `outer_splits_take_turns`, the constant is chosen once.
void make_best_constant(const Study& study, Procedure& baseline, bool outer_splits_take_turns);

/// Notes if the data turn off the `folds` shortcut of some of the models, which can make a study many times slower.
void note_lost_shortcuts(const Study& study, std::span<const Procedure> procedures);

/// Runs the tasks of the tuning loop on the engine. It borrows both.
TaskRunner on_engine(const Study& study, Engine& engine);

/// The user's models, or those of the default line-up that suit data with that many rows.
std::vector<std::string> line_up(const Study& study, Index rows);

}  // namespace foldwise
