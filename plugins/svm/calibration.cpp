#include "calibration.hpp"

#include <algorithm>

#include "one_against_one.hpp"

namespace foldwise::svm {
namespace {

/// The decision values of the training rows, each in the sets of the machines that concern its class.
std::vector<CalibrationSet> in_sample_decisions(const DecisionFunctions& machines, const TrainingSet& training,
                                                const Context& context) {
  const Rows& rows = training.rows;
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const RowMajorMatrix decisions = machines.evaluate(training.features, context);
  std::vector<CalibrationSet> sets(machines.count());
  for (Index machine = 0; machine < std::ssize(sets); ++machine) {
    const auto [first, second] = pairs[machine % std::ssize(pairs)];
    for (Index row = 0; row < rows.count(); ++row) {
      const Index label = rows.label(row);
      if (label == first || label == second)
        sets[machine].add(decisions(row, machine), label == second, rows.weight(row));
    }
  }
  return sets;
}

Splits default_splits(const Rows& rows, const Context& context) {
  try {
    return context.split("", context.seed(), rows);
  } catch (const InvalidInput&) {
    return {};
  }
}

}  // namespace

std::vector<Fold> calibration_folds(const Rows& rows, Index enough, const Context& context) {
  const Splits splits = default_splits(rows, context);
  Indices tested(rows.class_count());
  std::vector<Fold> folds;
  // Take the last splits first. Under time splits they train on the most rows.
  for (auto split = splits.rbegin(); split != splits.rend() && std::ranges::min(tested) < enough; ++split) {
    for (const Index row : split->test) ++tested[rows.label(row)];
    folds.push_back(Fold::of(*split, rows.count()));
  }
  return folds;
}

std::vector<Sigmoid> calibrate(const Machines& machines, const TrainingSet& training, const Context& context) {
  constexpr Index fewest_rows_of_a_class = 3;
  std::vector<CalibrationSet> in_sample;
  std::vector<Sigmoid> sigmoids;
  for (const CalibrationSet& set : machines.held_out) {
    const bool enough = set.rows_of_rarer_class() >= fewest_rows_of_a_class;
    if (!enough && in_sample.empty()) {
      context.warn("svm: too few rows of a class could be held out, so probabilities were calibrated on training rows");
      in_sample = in_sample_decisions(machines.functions, training, context);
    }
    context.throw_if_cancelled();
    sigmoids.push_back((enough ? set : in_sample[sigmoids.size()]).fit());
  }
  return sigmoids;
}

}  // namespace foldwise::svm
