#pragma once

#include <foldwise/model.hpp>

#include "decision_functions.hpp"
#include "sigmoid.hpp"

namespace foldwise::svm {

struct Calibration {
  std::vector<Sigmoid> sigmoids{};  ///< One for each machine, or none.
  /// Whether the labels and scores come from the calibrated probabilities, and not from the decision values. The scores
  /// are then log-odds for two classes, and log-probabilities for more.
  bool decides = true;
};

/// Fills the predictions of one setting from its columns of `decisions`.
void write_predictions(const RowMajorMatrix& decisions, Index setting, const Calibration& calibration,
                       const PredictionBuffers& predictions);

/// The machines of one setting: one for numbers or two classes, else one for each pair of classes.
struct FittedSvm final : Fitted {
  DecisionFunctions machines;
  Calibration calibration;
  NamedNumbers known_facts;
  NamedNumbers hyperplane;

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override { return known_facts; }
  [[nodiscard]] NamedNumbers coefficients() const override { return hyperplane; }
  void save(ByteWriter& state) const override;
  static FittedSvm read(const SavedState& saved);
};

}  // namespace foldwise::svm
