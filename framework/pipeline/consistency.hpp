// Validates a state that was read from a file. The checksum catches only accidental damage. These checks ensure that no
// bytes at all can cause an access out of bounds, or give a plugin input that its contract rules out.
#pragma once

#include "data/schema.hpp"
#include "pipeline/state.hpp"
#include "registry/component.hpp"

namespace foldwise {

/// Whether `learned` could have been learned from such features. `new_levels` is as in Intake.
bool is_consistent(const std::vector<Feature>& features, const Preprocessing& learned, bool new_levels = false);

/// Whether `learned` passes numbers through unchanged: it keeps gaps, and neither shifts nor scales.
bool changes_no_number(const Preprocessing& learned);

inline InvalidInput damaged_model() {
  return InvalidInput("the saved model is damaged or cut short. Copy it again, or fit it again.");
}

inline void require_intact(bool intact) {
  if (!intact) throw damaged_model();
}

/// Throws InvalidInput if `learned` would give gaps or category codes to a model or a step that does not take them, as
/// another version of its plugin might not. A version that takes more is fine: it gets the input that it was fitted to.
void require_intake(const Component& taker, const Preprocessing& learned);

}  // namespace foldwise
