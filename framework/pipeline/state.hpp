// What a pipeline learns from its training rows, as plain data that can leave a worker and be saved.
#pragma once

#include <cmath>
#include <foldwise/description.hpp>
#include <string>
#include <vector>

namespace foldwise {

/// What is learned from training rows before a model sees them: medians for gaps, columns for levels, and scales.
struct Preprocessing {
  /// Which of a category's columns each cell sets, or -1 for none.
  struct OneHot {
    Indices columns;   ///< By slot_of: for a missing cell, and then for each level.
    Index other = -1;  ///< For a level that the feature does not list.
    Index width = 0;

    bool operator==(const OneHot&) const = default;
  };

  /// The code of each cell of a category, or -1 for NaN.
  struct Coding {
    Indices codes;     ///< By slot_of: for a missing cell, and then for each level.
    Index other = -1;  ///< For a level that the feature does not list.
    Index count = 0;
  };

  /// Each vector has an entry for every feature. Numbers use the first three, as ((x or fill) - offset) / scale, and
  /// categories use `one_hots`.
  std::vector<double> fills;
  std::vector<double> offsets;
  std::vector<double> scales;  ///< Infinite for a number that was constant, so that every value of it becomes 0.
  std::vector<OneHot> one_hots;
  double summed_variance = 0;  ///< The sum of the encoded columns' variances on the training rows.

  bool keeps_gaps = false;  ///< A missing number stays NaN, and `fills` are unused.
  /// An entry for every feature if categories become codes, in which case `one_hots` are unused. Otherwise empty.
  std::vector<Coding> codings{};
};

/// The most levels of one category that get a column each.
inline constexpr Index most_levels = 50;

/// The "slot" of a category's cell, which indexes OneHot::columns and Coding::codes: 0 for a gap, else its level + 1.
inline Index slot_of(double code) { return std::isnan(code) ? 0 : static_cast<Index>(code) + 1; }

inline Index column_of(const Preprocessing::OneHot& one_hot, Index slot) {
  return slot < std::ssize(one_hot.columns) ? one_hot.columns[slot] : one_hot.other;
}

struct StepState {
  std::string name{};  ///< The component's name.
  bool bundled_after_1_0 = false;
  Setting setting{};
  /// The step's input, as ascending indices into the features that the earlier steps left. Empty for a step on the
  /// target.
  Indices given{};
  Index made = 0;                 ///< How many features took their place.
  Preprocessing preprocessing{};  ///< Of the given features, or of the target.
  Index version = 1;              ///< The version of the plugin's format for `bytes`.
  std::string bytes{};            ///< The state that the plugin saved.
};

struct PipelineState {
  Preprocessing preprocessing{};       ///< Of the features that the last step left.
  Index model_version = 1;             ///< The version of the plugin's format for `model`.
  std::string model{};                 ///< The state that the plugin saved.
  std::vector<double> class_shares{};  ///< Of the training rows, for a loss's decision rule.
  std::vector<StepState> steps{};
};

}  // namespace foldwise
