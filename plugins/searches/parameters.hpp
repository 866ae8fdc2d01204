// The parameter that several searches share.
#pragma once

#include <foldwise/description.hpp>

namespace foldwise::searches {

inline Parameter trials_parameter(const char* summary) {
  return {.name = "trials",
          .summary = summary,
          .type = ParameterType::integer,
          .range = {1, 100'000},
          .default_value = "50"};
}

}  // namespace foldwise::searches
