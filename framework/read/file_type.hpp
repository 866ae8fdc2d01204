#pragma once

#include <string_view>

namespace foldwise {

/// Whether the first bytes are text with no control character. UTF-16 needs its byte-order mark for that.
bool is_text(std::string_view start);

/// Throws InvalidInput, which says what the file is, if its first bytes show a format that is no table in text.
void require_text_file(std::string_view start);

}  // namespace foldwise
