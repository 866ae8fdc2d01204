#pragma once

#include <string>
#include <string_view>

namespace foldwise {

/// `text` as a CSV field. It is quoted if RFC 4180 requires that, or if it starts or ends with a space.
inline std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos && !text.starts_with(' ') && !text.ends_with(' '))
    return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace foldwise
