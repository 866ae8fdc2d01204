// Checks of a state that came from a file. A checksum catches accidents; these keep any bytes at all from leading to an
// access out of bounds, or to a broken promise to a plugin.
#pragma once

#include "data/schema.hpp"
#include "pipeline/state.hpp"
#include "registry/component.hpp"

namespace foldwise {

/// Whether it could have been learned from such features. `new_levels` is as in Intake.
bool is_consistent(const std::vector<Feature>& features, const Preprocessing& learned, bool new_levels = false);

/// Whether it keeps every gap, and neither shifts nor scales.
bool changes_no_number(const Preprocessing& learned);

inline InvalidInput damaged_model() {
  return InvalidInput("the saved model is damaged or cut short. Copy it again, or fit it again.");
}

inline void require_intact(bool intact) {
  if (!intact) throw damaged_model();
}

/// A model or a step may have learned to take more since it was saved, and is then still given what it was fitted to.
/// One that takes less would be given NaNs or codes that it does not expect, so this throws InvalidInput for it.
void require_intake(const Component& taker, const Preprocessing& learned);

}  // namespace foldwise
