// The outer loop: each procedure is tuned on a split's training rows, fitted to them, and tried on its test rows.
#pragma once

#include "study/tuning/tuner.hpp"

namespace foldwise {

/// A split of some of the data's rows. Both are borrowed. With no test rows, only a choice is wanted.
struct Placement {
  std::span<const Index> rows;
  const Split* split;
  std::span<const Swap> swaps{};  ///< As in Task.
};

/// Appends one placement a split.
void place(std::span<const Index> rows, std::span<const Split> splits, std::vector<Placement>& placements);

struct Trial {
  SharedChoice choice;
  FitCell cell;

  [[nodiscard]] Predictions predictions() const { return cell.details->predictions.view(); }
};

/// For each of the tuner's procedures, one trial a placement. Placements that are alike are run once.
std::vector<std::vector<Trial>> run_trials(const Study& study, Engine& engine, const Tuner& tuner,
                                           std::span<const Placement> placements);

/// The second half of that: fits the choices, of which each placement has one a procedure.
std::vector<std::vector<Trial>> try_choices(const Study& study, Engine& engine, std::span<const Procedure> procedures,
                                            std::span<const std::vector<SharedChoice>> choices,
                                            std::span<const Placement> placements);

/// Of several models' trials on one split, the one that did best on the inner splits; null if there is none. A tie goes
/// to the earlier.
const Trial* favoured_in_tuning(const Problem& problem, std::span<const Trial* const> trials);

/// Models differ in their outputs, and only those that the loss needs are sure to be there.
Predictions outputs_for_loss(const Problem& problem, Predictions predictions);

/// For a dry run: throws what run_trials would throw for a training set that cannot be tuned on.
void rehearse_trials(const Study& study, const Tuner& tuner, std::span<const Placement> placements);

/// "on split 3, with k=5: ..." for the first trial that failed, or nothing.
std::string first_failure(std::span<const Trial> trials);

/// Of trials none of which failed.
std::vector<Predictions> predictions_of(std::span<const Trial> trials);

}  // namespace foldwise
