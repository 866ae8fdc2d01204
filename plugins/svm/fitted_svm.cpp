#include "fitted_svm.hpp"

#include <algorithm>

#include "../numerics/state.hpp"
#include "one_against_one.hpp"

namespace foldwise::svm {

namespace {

/// With sigmoids, the labels and scores come from the probabilities. Without, they come from the decision values.
void write_outputs(const RowMajorMatrix& decisions, Index setting, std::span<const Sigmoid> sigmoids,
                   const PredictionBuffers& predictions) {
  const Index class_count = predictions.class_count;
  const std::vector<ClassPair> pairs = class_pairs(class_count);
  const Index first = setting * machine_count(class_count);
  std::vector<double> values(machine_count(class_count));
  for (Index row = 0; row < predictions.count(); ++row) {
    for (Index machine = 0; machine < std::ssize(values); ++machine) {
      const double decision = decisions(row, first + machine);
      values[machine] = sigmoids.empty() ? decision : sigmoids[first + machine].log_odds(decision);
    }
    const PredictionBuffers one = predictions.slice(row, 1);
    if (class_count == 0) {
      one.values[0] = values[0];
    } else if (class_count == 2) {
      one.values[0] = values[0] > 0 ? 1 : 0;
      if (!one.scores.empty()) one.scores[0] = values[0];
      if (!one.probabilities.empty()) as_eigen(one.probabilities) << logistic(-values[0]), logistic(values[0]);
    } else if (sigmoids.empty()) {
      write_class_scores(vote(pairs, values, class_count), one);
    } else {
      const Eigen::VectorXd probabilities = couple(pairs, values, class_count);
      write_class_scores(probabilities.array().log(), one);
      if (!one.probabilities.empty()) as_eigen(one.probabilities) = probabilities;
    }
  }
}

}  // namespace

void write_predictions(const RowMajorMatrix& decisions, Index setting, const Calibration& calibration,
                       const PredictionBuffers& predictions) {
  write_outputs(decisions, setting, calibration.sigmoids, predictions);
  if (!calibration.decides)
    write_outputs(decisions, setting, {}, {predictions.class_count, predictions.values, predictions.scores});
}

void FittedSvm::predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) {
  if (!predictions.probabilities.empty() && calibration.sigmoids.empty()) {
    throw InvalidInput("this svm was fitted without probabilities; fit it again with --loss log");
  }
  constexpr Index block_size = 4096;
  for (Index first = 0; first < features.rows; first += block_size) {
    const Index count = std::min(block_size, features.rows - first);
    write_predictions(machines.evaluate(features.slice(first, count), context), 0, calibration,
                      predictions.slice(first, count));
  }
}

void FittedSvm::save(ByteWriter& state) const {
  machines.save(state);
  state.write(std::ssize(calibration.sigmoids));
  for (const Sigmoid& sigmoid : calibration.sigmoids) {
    state.write(sigmoid.slope);
    state.write(sigmoid.intercept);
  }
  // The flag is written only if it is false, so a state that ends here has `decides` set.
  if (!calibration.decides) state.write(Index{0});
}

FittedSvm FittedSvm::read(const SavedState& saved) {
  ByteReader state(saved.bytes);
  FittedSvm fitted;
  fitted.machines = DecisionFunctions::read(state, saved.column_count, machine_count(saved.class_count));
  const auto count = state.read<Index>();
  ByteReader::require(count == 0 || (count == machine_count(saved.class_count) && saved.class_count > 0));
  fitted.calibration.sigmoids.resize(count);
  for (Sigmoid& sigmoid : fitted.calibration.sigmoids)
    sigmoid = {numerics::read_finite(state), numerics::read_finite(state)};
  fitted.calibration.decides = state.remaining() == 0 || state.read<Index>() != 0;
  return fitted;
}

}  // namespace foldwise::svm
