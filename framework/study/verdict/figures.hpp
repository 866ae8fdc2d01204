// What a report draws of held-out predictions, thinned so that its size does not follow the data's.
#pragma once

#include <foldwise/host/compare.hpp>
#include <foldwise/split.hpp>

#include "data/data.hpp"

namespace foldwise {

/// The summed row weights, in row-major order, with a row for each true class and a column for each predicted one.
/// Empty for regression and for more than 50 classes.
std::vector<double> confusion_matrix(const Rows& rows, const Predictions& predictions);

ModelFigures figures_of(const Rows& rows, const PredictionStore& predictions);

/// The row number, split, target and roles of each held-out prediction, in the order of TestSets::pooled.
CompareResult::HeldOut held_out_rows(const Data& data, std::span<const Index> rows, std::span<const Split> splits);

/// The grid on which fitted curves and decision regions are drawn. Empty unless the data have one numeric feature, or
/// two numeric features and classes.
CompareResult::Probes probes_of(const Data& data);

/// The points of that grid, as rows of features.
std::vector<double> probe_rows(const CompareResult::Probes& probes);

}  // namespace foldwise
