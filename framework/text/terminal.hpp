// Text on its way to a terminal.
#pragma once

#include <foldwise/rows.hpp>
#include <string>
#include <string_view>

namespace foldwise {

inline constexpr Index terminal_width = 100;

/// Control characters, which could move the cursor or recolour the screen, become escapes such as \x1b.
std::string printable(std::string_view text, bool keep_line_feeds = false);

/// The columns that printable text takes.
Index display_width(std::string_view text);

/// Cut to that many columns, with an ellipsis.
std::string shortened(std::string_view text, Index width);

/// As `shortened`, but with the ellipsis in the middle, since long names tend to differ at their ends.
std::string abridged(std::string_view name, Index width);

/// `prefix`, then the text, broken at blanks and indented as far as the prefix reaches. It ends with a line feed.
std::string wrapped(std::string_view prefix, std::string_view text);

}  // namespace foldwise
