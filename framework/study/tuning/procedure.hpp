#pragma once

#include "registry/blend_handle.hpp"
#include "registry/search_handle.hpp"
#include "study/tuning/loop.hpp"
#include "study/tuning/step_plan.hpp"

namespace foldwise {

/// What proposes the settings of a procedure.
struct SearchPlan {
  std::string spec;
  SearchHandle method;
  bool widens;  ///< It is a default search, which goes on beyond an open end.
};

/// A model with all that is decided before it meets a training set: its steps, its search, and how its labels are made.
struct Procedure {
  std::string label;
  SearchSpace space;      ///< Of the model alone.
  Grid grid;              ///< Of the steps and the model together, for all the study's rows.
  Index tuning_rows = 0;  ///< The most that its tuning sees; 0 for no limit.
  Request for_loss{};     ///< For fits that are only scored.
  Request for_report{};  ///< For fits whose predictions are kept: also the outputs that come free or that metrics need.
  bool tunes_threshold = false;
  bool depends_on_rows = false;  ///< Its default search does.
  /// On splits that take turns it is fitted once, to all their rows.
  bool fits_once = false;
  /// It is the form that the default line-up has for sparse data, to which its declared limits do not apply.
  bool in_sparse_form = false;
  StepSearch steps{};
  InputShape input{};                  ///< The widest that the model is given for all the study's rows.
  double row_bytes = 0;                ///< As in Task.
  std::optional<SearchPlan> search{};  ///< If the grid has several settings.
  std::vector<Procedure> members{};    ///< Of a blend: the procedures that it may mix.

  [[nodiscard]] const Component& model() const { return space.component(); }
  [[nodiscard]] bool is_blend() const { return foldwise::is_blend(model()); }
  /// True of all but the baseline and a blend.
  [[nodiscard]] bool learns_from_features() const;
  [[nodiscard]] bool is_tuned() const { return grid.settings.size() > 1 || tunes_threshold || is_blend(); }

  /// Whether its model, or one that it may mix, is a guest.
  [[nodiscard]] bool has_guest() const;

  /// The model and then the steps.
  [[nodiscard]] std::vector<const Component*> components() const;
  /// The first of those whose plugin cannot save, or null. Of a blend, it is the first among its members'.
  [[nodiscard]] const Component* unsavable() const;

  /// It borrows the procedure and all the spans.
  [[nodiscard]] Task task(std::span<const Setting> settings, std::span<const Index> rows,
                          std::span<const Split* const> splits, Request request) const {
    return {&model(), settings, rows, splits, request, steps.uses, row_bytes, input};
  }

  /// Every one of those settings on every split, as a job for the tuning loop.
  [[nodiscard]] SearchJob exhaustive_job(const Grid& among, std::span<const Index> rows,
                                         std::span<const Split* const> splits, Request request) const;

  /// For the plan, with one of its grids and the number of `candidates` that its search will make of that.
  [[nodiscard]] PlanInfo::Model info(const Grid& sized, Index candidates) const;
};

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

}  // namespace foldwise
