#pragma once

#include <foldwise/model.hpp>

#include "sigmoid.hpp"
#include "training.hpp"

namespace foldwise::svm {

/// Adds each row's decision values to the sets of the machines that concern its class. A constant machine, which lacked
/// one of its classes in training, says nothing about the calibration of one that had both.
inline void collect_decisions(const Expansions& machines, const Matrix& features, const Rows& rows, bool with_constants,
                              std::span<CalibrationSet> sets, const Context& context) {
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const RowMajorMatrix decisions = machines.evaluate(features, context);
  for (Index machine = 0; machine < std::ssize(sets); ++machine) {
    if (!with_constants && machines.functions[machine].support.empty()) continue;
    const auto [first, second] = pairs[machine % std::ssize(pairs)];
    for (Index row = 0; row < rows.count(); ++row) {
      const Index label = rows.label(row);
      if (label == first || label == second)
        sets[machine].add(decisions(row, machine), label == second, rows.weight(row));
    }
  }
}

inline Splits calibration_folds(const Rows& rows, const Context& context) {
  try {
    return context.split("", context.seed(), rows);
  } catch (const InvalidInput&) {
    return {};
  }
}

/// A sigmoid for each of `machines`, fitted to cross-validated decision values. A pair with too few of those is fitted
/// to the values of its own training rows, where Platt's targets still keep the probabilities off 0 and 1.
inline std::vector<Sigmoid> calibrate(std::span<const Options> settings, const Expansions& machines,
                                      const TrainingSet& training, const Context& context) {
  constexpr Index fewest_rows_of_a_class = 3;
  const auto features = as_eigen(training.features);
  std::vector<CalibrationSet> held_out(machines.functions.size());
  for (const Split& fold : calibration_folds(training.rows, context)) {
    const Indices rows = fold.training_rows(training.rows.count());
    const RowMajorMatrix fitted = features(rows, Eigen::all);
    const RowMajorMatrix tested = features(fold.test, Eigen::all);
    const Machines part = train(settings, as_matrix(fitted), RowSubset(training.rows, rows).view(), context);
    collect_decisions(part.expansions, as_matrix(tested), RowSubset(training.rows, fold.test).view(), false, held_out,
                      context);
  }

  std::vector<CalibrationSet> in_sample;
  std::vector<Sigmoid> sigmoids;
  for (const CalibrationSet& set : held_out) {
    const bool enough = set.rows_of_rarer_class() >= fewest_rows_of_a_class;
    if (!enough && in_sample.empty()) {
      context.warn("svm: too few rows of a class could be held out, so probabilities were calibrated on training rows");
      in_sample.resize(held_out.size());
      collect_decisions(machines, training.features, training.rows, true, in_sample, context);
    }
    context.throw_if_cancelled();
    sigmoids.push_back((enough ? set : in_sample[sigmoids.size()]).fit());
  }
  return sigmoids;
}

}  // namespace foldwise::svm
