#pragma once

#include <memory_resource>
#include <vector>

#include "workbook/package.hpp"

namespace foldwise {

/// Whether an element holds a piece of a string. A rich string has several; the phonetic guide to one does not count.
inline bool is_string_piece(std::string_view element, std::string_view parent) {
  return element == "t" && parent != "rPh";
}

/// A string as the user sees it: without padding, with line feeds as line ends, and with escapes such as _x000D_
/// undone. Throws InvalidInput if it is not UTF-8.
std::string plain_string(std::string_view stored);

/// A copy that lives as long as `memory`.
std::string_view kept_in(std::pmr::memory_resource& memory, std::string_view text);

/// The strings that cells name by their index.
std::vector<std::string_view> read_shared_strings(const Package& package, const std::string& part,
                                                  std::pmr::memory_resource& memory);

}  // namespace foldwise
