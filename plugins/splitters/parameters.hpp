// The parameters that several splitters share.
#pragma once

#include <foldwise/context.hpp>
#include <foldwise/description.hpp>

namespace foldwise::splitters {

inline Parameter switch_parameter(const char* name, const char* summary) {
  return {.name = name, .summary = summary, .type = ParameterType::choice, .choices = "yes,no", .default_value = "yes"};
}

inline bool is_on(const Setting& setting, std::string_view name) { return setting.text(name) == "yes"; }

inline Parameter stratify_parameter() { return switch_parameter("stratify", "Keep the class shares in every split"); }

inline Parameter repeats_parameter(const char* default_value) {
  return {.name = "repeats",
          .summary = "How many times to split, with a new random draw each time",
          .type = ParameterType::integer,
          .range = {1, 100'000},
          .default_value = default_value};
}

/// Throws before drawing anything if the repeats would not fit in memory. One repeat has `splits` splits, which list
/// `positions` rows in all.
inline void require_room(Index repeats, Index splits, Index positions, const Context& context) {
  // The splitter and the host both hold the lists, and a study adds at least a target and a prediction for each row.
  constexpr int copies = 4;
  const auto bytes = static_cast<double>(copies * (positions * sizeof(Index) + splits * sizeof(Split)));
  context.require_memory(bytes * static_cast<double>(repeats), "drawing " + std::to_string(repeats) + " repeats",
                         "Lower repeats.");
}

inline Parameter test_parameter() {
  return {.name = "test",
          .summary = "The share of the rows, or of the groups, to test on",
          .range = strictly_between(0, 1),
          .default_value = "0.2"};
}

}  // namespace foldwise::splitters
