#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foldwise {

/// Facts, coefficients or extras, in the order in which they are to be shown.
using NamedNumbers = std::vector<std::pair<std::string, double>>;

inline std::optional<double> lookup(const NamedNumbers& numbers, std::string_view name) {
  for (const auto& [key, value] : numbers) {
    if (key == name) return value;
  }
  return std::nullopt;
}

}  // namespace foldwise
