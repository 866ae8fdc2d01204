#include "calibration.hpp"

#include <algorithm>

#include "one_against_one.hpp"

namespace foldwise::svm {
namespace {

/// Some rows of a matrix. Dense ones are copied, and sparse ones borrow their entries.
class MatrixSubset {
 public:
  MatrixSubset(const Matrix& all, std::span<const Index> positions) : all_(all), count_(std::ssize(positions)) {
    if (all.is_sparse()) {
      starts_ = gather(std::span(all.sparse.starts, all.rows), positions);
      ends_ = gather(std::span(all.sparse.ends, all.rows), positions);
    } else {
      values_ = gather(std::span(all.values, all.rows * all.columns), positions, all.columns);
    }
  }

  [[nodiscard]] Matrix view() const {
    if (!all_.is_sparse()) return {values_.data(), count_, all_.columns};
    Matrix part{.rows = count_, .columns = all_.columns, .sparse = all_.sparse};
    part.sparse.starts = starts_.data();
    part.sparse.ends = ends_.data();
    return part;
  }

 private:
  Matrix all_;
  Index count_;
  std::vector<double> values_;
  Indices starts_;
  Indices ends_;
};

/// Adds each row's decision values to the sets of the machines that concern its class. A machine that lacked one of its
/// classes in training is a constant, which says nothing about a machine that had both; it is skipped unless
/// `with_constants`.
void collect_decisions(const DecisionFunctions& machines, const Matrix& features, const Rows& rows, bool with_constants,
                       std::span<CalibrationSet> sets, const Context& context) {
  const std::vector<ClassPair> pairs = class_pairs(rows.class_count());
  const RowMajorMatrix decisions = machines.evaluate(features, context);
  for (Index machine = 0; machine < std::ssize(sets); ++machine) {
    if (!with_constants && machines.is_constant(machine)) continue;
    const auto [first, second] = pairs[machine % std::ssize(pairs)];
    for (Index row = 0; row < rows.count(); ++row) {
      const Index label = rows.label(row);
      if (label == first || label == second)
        sets[machine].add(decisions(row, machine), label == second, rows.weight(row));
    }
  }
}

/// The host's default folds, or none if the rows cannot be split.
Splits calibration_folds(const Rows& rows, const Context& context) {
  try {
    return context.split("", context.seed(), rows);
  } catch (const InvalidInput&) {
    return {};
  }
}

/// The fewest of the last folds that test `enough` rows of every class, or all of them. Going forward in time, the last
/// folds are those that train on the most rows.
std::span<const Split> sufficient_folds(std::span<const Split> folds, const Rows& rows, Index enough) {
  Indices tested(rows.class_count());
  std::size_t count = 0;
  while (count < folds.size() && *std::min_element(tested.begin(), tested.end()) < enough) {
    ++count;
    for (const Index row : folds[folds.size() - count].test) ++tested[rows.label(row)];
  }
  return folds.last(count);
}

}  // namespace

std::vector<Sigmoid> calibrate(std::span<const Options> settings, const DecisionFunctions& machines,
                               const TrainingSet& training, const Context& context) {
  constexpr Index fewest_rows_of_a_class = 3;
  std::vector<CalibrationSet> held_out(machines.count());
  const Splits folds = calibration_folds(training.rows, context);
  for (const Split& fold : sufficient_folds(folds, training.rows, settings[0].calibration_rows)) {
    const Indices rows = fold.training_rows(training.rows.count());
    const MatrixSubset fitted(training.features, rows);
    const MatrixSubset tested(training.features, fold.test);
    const Machines part = train(settings, fitted.view(), RowSubset(training.rows, rows).view(), context);
    collect_decisions(part.functions, tested.view(), RowSubset(training.rows, fold.test).view(), false, held_out,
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
