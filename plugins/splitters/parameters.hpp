// The parameters that several splitters share.
#pragma once

#include <foldwise/description.hpp>

namespace foldwise::splitters {

inline Parameter switch_parameter(const char* name, const char* summary) {
  return {.name = name, .summary = summary, .type = ParameterType::choice, .choices = "yes,no", .default_value = "yes"};
}

inline bool is_on(const Setting& setting, std::string_view name) { return setting.text(name) == "yes"; }

inline Parameter stratify_parameter() { return switch_parameter("stratify", "Keep the class shares in every split"); }

inline Parameter repeats_parameter(const char* default_value) {
  return {.name = "repeats",
          .summary = "How many times to draw",
          .type = ParameterType::integer,
          .range = {1, 100'000},
          .default_value = default_value};
}

inline Parameter test_parameter() {
  return {.name = "test",
          .summary = "The share of the rows, or of the groups, to test on",
          .range = strictly_between(0, 1),
          .default_value = "0.2"};
}

}  // namespace foldwise::splitters
