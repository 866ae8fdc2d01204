#pragma once

#include <foldwise/description.hpp>

namespace foldwise {

/// What a model or a step takes as it is, so that the pipeline does not prepare it. abi/plugin.h specifies each member.
struct Intake {
  bool gaps = false;
  bool categories = false;
  bool unscaled = false;
  bool scattered_rows = false;
  bool new_levels = false;  ///< Only of a step.

  [[nodiscard]] bool any() const { return gaps || categories || unscaled || scattered_rows; }
};

inline Intake intake_of(const Description& taker) {
  return {taker.has(can::gaps), taker.has(can::categories), taker.has(can::unscaled), taker.has(can::scattered_rows)};
}

}  // namespace foldwise
