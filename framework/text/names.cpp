#include "text/names.hpp"

#include <algorithm>

#include "text/words.hpp"

namespace foldwise {

std::string single_spaced(std::string_view name) {
  std::string spaced;
  for (const char letter : trim(name)) {
    const bool is_space = std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    if (!is_space || !spaced.ends_with(' ')) spaced += is_space ? ' ' : letter;
  }
  return spaced;
}

std::string as_argument(std::string_view value) {
  if (!value.empty() && value.find_first_of(" \t\r\n\"'`\\$#()[]{}<>&;|*?!~") == std::string_view::npos)
    return std::string(value);
  std::string quoted = "'";
  for (const char letter : value) quoted += letter == '\'' ? "'\\''" : std::string{letter};
  return quoted + '\'';
}

}  // namespace foldwise
