#pragma once

#include <foldwise/model.hpp>

namespace foldwise::numerics {

/// The one of three values that belongs to the effort which the user asked of the default searches.
template <class Value>
Value by_effort(const DataSummary& data, Value quick, Value normal, Value thorough) {
  return data.effort < FW_EFFORT_NORMAL ? quick : data.effort > FW_EFFORT_NORMAL ? thorough : normal;
}

}  // namespace foldwise::numerics
