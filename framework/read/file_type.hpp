#pragma once

#include <string_view>

namespace foldwise {

/// Throws InvalidInput, which says what the file is, if its first bytes show a format that is no table in text.
void require_text_file(std::string_view start);

}  // namespace foldwise
