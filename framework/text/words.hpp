// Small operations on text, and the phrases that messages share.
#pragma once

#include <foldwise/rows.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

/// Without the blanks at either end, no-break spaces included.
std::string_view trim(std::string_view text);

bool is_ascii(std::string_view bytes);

/// Unicode's normalization form C, in which a letter with an accent has one spelling. Names and levels are kept in it.
std::string normalized(std::string_view text);
std::vector<std::string> normalized(std::vector<std::string> words);

/// Unicode's NFKC_Casefold, for comparing words whatever their case, the width of their letters and the locale. It may
/// change the length.
std::string folded_case(std::string_view text);

std::vector<std::string> split_at(std::string_view text, char separator);

/// "a", "a or b", "a, b or c". A long list is cut short.
std::string listing(std::span<const std::string> words, std::string_view conjunction);

/// "1 row", "1,250 rows"
std::string counted(Index count, std::string_view noun);

/// In double quotes, and cut short if long.
std::string in_quotes(std::string_view text);

/// "Did you mean x? " if a known name is close to `name`, else nothing.
std::string did_you_mean(std::string_view name, std::span<const std::string> known);

/// 'unknown NOUN "name". Did you mean x? Choose from x, y or z.'
std::string unknown_name(std::string_view noun, std::string_view name, std::span<const std::string> known);

}  // namespace foldwise
