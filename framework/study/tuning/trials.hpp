// The outer loop: each procedure is tuned on a split's training rows, fitted to them, and tried on its test rows.
#pragma once

#include "study/tuning/tuner.hpp"

namespace foldwise {

/// One split of some of the data's rows; both are borrowed. If the split has no test rows, the procedures are tuned on
/// it but not fitted.
struct Placement {
  std::span<const Index> rows;
  const Split* split;
  std::span<const Swap> swaps{};  ///< As in Task.
};

/// Appends a placement for each split.
void place(std::span<const Index> rows, std::span<const Split> splits, std::vector<Placement>& placements);

/// One procedure on one placement: what tuning chose, and how that did on the test rows.
struct Trial {
  SharedChoice choice;
  FitCell cell;

  [[nodiscard]] Predictions predictions() const { return cell.details->predictions.view(); }
};

/// Tunes, fits and tests. The result is indexed by procedure and then by placement. Equal placements are run once.
std::vector<std::vector<Trial>> run_trials(const Study& study, Engine& engine, const Tuner& tuner,
                                           std::span<const Placement> placements);

/// Fits and tests choices that have been made already. `choices` is indexed by placement and then by procedure, and the
/// result as that of run_trials.
std::vector<std::vector<Trial>> try_choices(const Study& study, Engine& engine, std::span<const Procedure> procedures,
                                            std::span<const std::vector<SharedChoice>> choices,
                                            std::span<const Placement> placements);

/// Among several models' trials on one split, the one with the best error on the inner splits. A tie goes to the
/// earlier. Null if there are no trials.
const Trial* favoured_in_tuning(const Problem& problem, std::span<const Trial* const> trials);

/// Drops the scores and probabilities that the loss does not need. Different models give different outputs, so their
/// predictions can be pooled only after this.
Predictions outputs_for_loss(const Problem& problem, Predictions predictions);

/// For a dry run: throws the InvalidInput that run_trials would throw if some training set cannot be split for tuning.
void rehearse_trials(const Study& study, const Tuner& tuner, std::span<const Placement> placements);

/// "on split 3, with k=5: ..." for the first trial that failed, or nothing.
std::string first_failure(std::span<const Trial> trials);

/// The predictions of each trial. None of the trials may have failed.
std::vector<Predictions> predictions_of(std::span<const Trial> trials);

}  // namespace foldwise
