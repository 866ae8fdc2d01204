// Parses the values that a spec gives a parameter, and checks them against its declaration.
#pragma once

#include <foldwise/description.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

/// The most settings in one search.
inline constexpr Index most_settings = 100'000;

/// Expands "3", "1,3,5", "1..5", "1..49@25" or "0.01..1e5@50log", and checks each value against the declaration. For a
/// range to draw from, it returns the two ends. Throws InvalidInput.
std::vector<Value> parse_values(const Parameter& parameter, std::string_view text);

/// Whether the values are a range for a search to draw from: "0.01..100@log" or "0.4..1@any".
bool is_range_to_draw_from(const Parameter& parameter, std::string_view text);

/// Checks one number against the declaration.
Value numeric_value(const Parameter& parameter, double number);

}  // namespace foldwise
