// Rows for a step: only the columns that it works on, in the form that it takes.
#pragma once

#include "registry/component.hpp"
#include "validator/specimen.hpp"

namespace foldwise {

struct StepRowOptions {
  Index levels = 7;  ///< Of the first category. Each occurs, if there are that many rows.
  /// Sees four columns of numbers, codes, dates or texts. A code that it sets to NaN becomes indicators that are all 0,
  /// for a step that takes indicators. A step on the target is given the targets as it leaves them.
  std::function<void(Specimen&)> alter{};
};

/// Turns made-up `numbers` of four columns into what the step works on. A step on both numbers and categories gets two
/// of each, with the categories last.
Specimen step_rows(const Component& step, Specimen numbers, const StepRowOptions& options = {});

/// Nothing if the user's rows have no column for the step. They reach it fully prepared, and so have no category.
std::optional<Specimen> step_rows(const Component& step, const Excerpt& excerpt);

}  // namespace foldwise
