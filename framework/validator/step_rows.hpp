// Rows for a step: only the columns that it works on, in the form that it takes.
#pragma once

#include "registry/component.hpp"
#include "validator/specimen.hpp"

namespace foldwise {

struct StepRowOptions {
  Index levels = 7;  ///< Of the first category. Each occurs, if there are that many rows.
  /// Changes the four columns of numbers, codes, dates or texts. It runs before categories become indicators, so a code
  /// set to NaN gives indicators that are all 0. A step on the target gets the changed targets.
  std::function<void(Specimen&)> alter{};
};

/// Turns made-up `numbers` of four columns into what the step works on. A step on both numbers and categories gets two
/// of each, with the categories last.
Specimen step_rows(const Component& step, Specimen numbers, const StepRowOptions& options = {});

/// The user's rows for a step, or nothing if they have no column that it works on. Their categories are already
/// encoded.
std::optional<Specimen> step_rows(const Component& step, const Excerpt& excerpt);

}  // namespace foldwise
