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
  bool widens;  ///< It is a default search, which is extended if its best value lies at an edge.
};

/// A model with all that is decided before it meets a training set: its steps, its search, and how its labels are made.
struct Procedure {
  std::string label;
  SearchSpace space;      ///< The model's own search space, without the steps.
  Grid grid;              ///< The settings of the steps and the model together, sized for all the rows.
  Index tuning_rows = 0;  ///< The most rows that it is tuned on; 0 for no limit.
  Request for_loss{};     ///< For fits that are only scored.
  /// For fits whose predictions are kept. It adds the outputs that cost nothing more, and those that metrics need.
  Request for_report{};
  bool tunes_threshold = false;
  bool depends_on_rows = false;  ///< Its default grid must be made anew for each training set.
  /// Under cross-validation it is fitted once, to the rows of all the splits. See make_best_constant.
  bool fits_once = false;
  /// The default line-up has swapped in defaults::sparse_form, to which the model's declared limits on rows do not
  /// apply.
  bool in_sparse_form = false;
  StepSearch steps{};
  InputShape input{};                  ///< The widest input that any setting of the steps gives the model.
  double row_bytes = 0;                ///< As in Task.
  std::optional<SearchPlan> search{};  ///< Empty if the grid has only one setting.
  std::vector<Procedure> members{};    ///< Only for a blend: the procedures that it may mix.

  [[nodiscard]] const Component& model() const { return space.component(); }
  [[nodiscard]] bool is_blend() const { return foldwise::is_blend(model()); }
  /// True of all but the baseline and a blend.
  [[nodiscard]] bool learns_from_features() const;
  [[nodiscard]] bool is_tuned() const { return grid.settings.size() > 1 || tunes_threshold || is_blend(); }

  /// Whether its model, or one that it may mix, is a guest.
  [[nodiscard]] bool has_guest() const;

  /// The model and then the steps.
  [[nodiscard]] std::vector<const Component*> components() const;
  /// The first component whose plugin cannot save, or null. For a blend, the members' components are searched.
  [[nodiscard]] const Component* unsavable() const;

  /// The task borrows the procedure and all the spans.
  [[nodiscard]] Task task(std::span<const Setting> settings, std::span<const Index> rows,
                          std::span<const Split* const> splits, Request request) const {
    return {&model(), settings, rows, splits, request, steps.uses, row_bytes, input};
  }

  /// A job for the tuning loop that tries every setting of `among` on every split.
  [[nodiscard]] SearchJob exhaustive_job(const Grid& among, std::span<const Index> rows,
                                         std::span<const Split* const> splits, Request request) const;

  /// Its entry in the plan. `sized` is its grid for some rows, and its search will try `candidates` settings.
  [[nodiscard]] PlanInfo::Model info(const Grid& sized, Index candidates) const;
};

/// Makes the baseline the best constant under the study's loss.
///
/// Holding rows out biases the training set against them. With five patients and five controls, leaving out a patient
/// makes the controls the majority. A baseline that was refitted on each split would thus do worse than guessing, and a
/// model of pure noise would beat it. So where the splits rotate the same rows between training and testing (see
/// `take_turns`), the constant is chosen once, from all their rows.
void make_best_constant(const Study& study, Procedure& baseline, bool outer_splits_take_turns);

/// Notes if the data turn off the `folds` shortcut of some of the models, which can make a study many times slower.
void note_lost_shortcuts(const Study& study, std::span<const Procedure> procedures);

/// Runs the tasks of the tuning loop on the engine. It borrows both.
TaskRunner on_engine(const Study& study, Engine& engine);

}  // namespace foldwise
