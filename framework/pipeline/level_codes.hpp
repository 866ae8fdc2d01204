// Numbers the levels of a category for a model that takes categories. FW_COLUMN_CATEGORY is the specification.
#pragma once

#include "pipeline/intake.hpp"
#include "pipeline/state.hpp"

namespace foldwise {

/// `counts` are from slot_counts: the training rows that lack a value, and then those of each level.
Preprocessing::Coding learn_coding(const Indices& counts, Intake intake);

/// Whether every level that occurs in `counts` has its own index as its code, and every gap stays a gap.
bool changes_nothing(const Preprocessing::Coding& coding, const Indices& counts);

inline double code_of(const Preprocessing::Coding& coding, Index slot) {
  const Index code = slot < std::ssize(coding.codes) ? coding.codes[slot] : coding.other;
  return code < 0 ? undefined : static_cast<double>(code);
}

}  // namespace foldwise
