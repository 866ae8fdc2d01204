// The syntax of specs: name:key=values:key=values. A backslash escapes a separator.
#pragma once

#include <foldwise/description.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

/// The most settings in one search.
inline constexpr Index most_settings = 100'000;

struct Spec {
  struct Assignment {
    std::string key;
    std::string values;  ///< As typed, escapes included.
  };

  std::string name;
  std::string label;
  std::vector<Assignment> assignments;
};

/// Throws InvalidInput.
Spec parse_spec(std::string_view text);

/// What `spec` is reported by: its name, or all of it if another of `specs` has that name.
std::string name_among(const std::string& spec, const std::vector<std::string>& specs);

/// Expands "3", "1,3,5", "1..5", "1..49@25" or "0.01..1e5@50log", and checks each value against the declaration.
/// Throws InvalidInput.
std::vector<Value> parse_values(const Parameter& parameter, std::string_view text);

/// Checks one number against the declaration.
Value numeric_value(const Parameter& parameter, double number);

}  // namespace foldwise
