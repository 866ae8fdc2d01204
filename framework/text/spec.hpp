// The syntax of specs: name:key=values:key=values. A backslash escapes a separator.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

struct Spec {
  struct Assignment {
    std::string key;
    std::string values;  ///< As typed, escapes included.
  };

  std::string name;
  std::string label;
  std::vector<Assignment> assignments;

  /// The values of that key, or nothing.
  [[nodiscard]] std::string values_of(std::string_view key) const;
  /// Its name and assignments, in the syntax that parse_spec reads.
  [[nodiscard]] std::string text() const;
};

/// Throws InvalidInput.
Spec parse_spec(std::string_view text);

/// What `spec` is reported by: its name, or all of it if another of `specs` has that name.
std::string name_among(const std::string& spec, const std::vector<std::string>& specs);

/// Cuts at each `separator` that is not escaped, and keeps the escapes.
std::vector<std::string_view> cut_unescaped(std::string_view text, char separator);

std::string unescape(std::string_view text);

}  // namespace foldwise
