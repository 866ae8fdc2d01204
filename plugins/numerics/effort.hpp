#pragma once

#include <foldwise/model.hpp>

namespace foldwise::numerics {

/// Picks the value for the effort that the user asked for. Models use it to size their default searches.
template <class Value>
Value by_effort(const DataSummary& data, Value quick, Value normal, Value thorough) {
  return data.effort < FW_EFFORT_NORMAL ? quick : data.effort > FW_EFFORT_NORMAL ? thorough : normal;
}

}  // namespace foldwise::numerics
