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
    Indices columns;   ///< For a missing cell, then for each level.
    Index other = -1;  ///< For any further level.
    Index width = 0;

    bool operator==(const OneHot&) const = default;
  };

  /// The code of each cell of a category, or -1 for NaN.
  struct Coding {
    Indices codes;     ///< For a missing cell, then for each level.
    Index other = -1;  ///< For any further level.
    Index count = 0;
  };

  /// One entry a feature in each; those of the other type are unused.
  std::vector<double> fills;
  std::vector<double> offsets;
  std::vector<double> scales;  ///< Infinite for a number that was constant, so that every value of it becomes 0.
  std::vector<OneHot> one_hots;
  double summed_variance = 0;  ///< Of the encoded training rows.

  bool keeps_gaps = false;  ///< A missing number stays NaN, and `fills` are unused.
  /// One entry a feature if categories become codes, and `one_hots` are then unused. Otherwise it is empty.
  std::vector<Coding> codings{};
};

/// The most levels of one category that get a column each.
inline constexpr Index most_levels = 50;

/// The entry of OneHot::columns or Coding::codes for a cell of a category.
inline Index slot_of(double code) { return std::isnan(code) ? 0 : static_cast<Index>(code) + 1; }

inline Index column_of(const Preprocessing::OneHot& one_hot, Index slot) {
  return slot < std::ssize(one_hot.columns) ? one_hot.columns[slot] : one_hot.other;
}

struct StepState {
  std::string name{};  ///< Of the component.
  bool bundled_after_1_0 = false;
  Setting setting{};
  Indices given{};                ///< Among the features that reached it, rising. A step on the target has none.
  Index made = 0;                 ///< How many features took their place.
  Preprocessing preprocessing{};  ///< Of the given features, or of the target.
  Index version = 1;              ///< Of the format of `bytes`.
  std::string bytes{};            ///< The plugin's own.
};

struct PipelineState {
  Preprocessing preprocessing{};       ///< Of the features that the last step left.
  Index model_version = 1;             ///< Of the format of `model`.
  std::string model{};                 ///< The plugin's own bytes.
  std::vector<double> class_shares{};  ///< Of the training rows, for a loss's decision rule.
  std::vector<StepState> steps{};
};

}  // namespace foldwise
