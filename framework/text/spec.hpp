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

  /// The values that are assigned to `key`, as typed. Empty if there are none.
  [[nodiscard]] std::string values_of(std::string_view key) const;
  /// Its name and assignments, in the syntax that parse_spec reads.
  [[nodiscard]] std::string text() const;
};

/// Throws InvalidInput.
Spec parse_spec(std::string_view text);

/// The name under which `spec` is reported: its component's name, or the whole spec if another of `specs` names the
/// same component.
std::string name_among(const std::string& spec, const std::vector<std::string>& specs);

/// Cuts at each `separator` that is not escaped, and keeps the escapes.
std::vector<std::string_view> cut_unescaped(std::string_view text, char separator);

std::string unescape(std::string_view text);

}  // namespace foldwise
