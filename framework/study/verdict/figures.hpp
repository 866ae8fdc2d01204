// What a report draws of held-out predictions, thinned so that its size does not follow the data's.
#pragma once

#include <foldwise/host/compare.hpp>
#include <foldwise/split.hpp>

#include "data/data.hpp"

namespace foldwise {

/// Weighted, truth by prediction; empty for numbers and beyond 50 classes.
std::vector<double> confusion_matrix(const Rows& rows, const Predictions& predictions);

ModelFigures figures_of(const Rows& rows, const PredictionStore& predictions);

/// In the order of TestSets::pooled.
CompareResult::HeldOut held_out_rows(const Data& data, std::span<const Index> rows, std::span<const Split> splits);

/// Empty unless the data have one numeric feature, or two numeric features and classes.
CompareResult::Probes probes_of(const Data& data);

/// The points of their grid, as rows of features.
std::vector<double> probe_rows(const CompareResult::Probes& probes);

}  // namespace foldwise
