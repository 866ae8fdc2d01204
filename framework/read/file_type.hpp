#pragma once

#include <string_view>

namespace foldwise {

/// Whether the first bytes are text with no control character. UTF-16 needs its byte-order mark for that.
bool is_text(std::string_view start);

/// Throws InvalidInput, which names the format, if the first bytes are those of a binary format, XML or PDF.
void require_text_file(std::string_view start);

/// The first bytes of a .fwm file.
inline constexpr std::string_view model_signature = "\211FWM\r\n\x1A\n";

inline bool is_zip(std::string_view start) { return start.starts_with("PK\x03\x04"); }
/// A zip archive, as an xlsx workbook is; or Office's older container, which holds xls and any encrypted workbook.
inline bool is_container(std::string_view start) { return is_zip(start) || start.starts_with("\xD0\xCF\x11\xE0"); }

}  // namespace foldwise
