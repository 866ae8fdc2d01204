#include "text/terminal.hpp"

#include <fmt/core.h>

#include "text/words.hpp"

namespace foldwise {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

std::string printable(std::string_view text, bool keep_line_feeds) {
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const unsigned next = at + 1 < text.size() ? static_cast<unsigned char>(text[at + 1]) : 0;
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {
      safe += fmt::format("\\x{:02x}", next);
      ++at;
    } else if ((byte < ' ' || byte == 0x7F) && !(byte == '\n' && keep_line_feeds)) {
      safe += byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : fmt::format("\\x{:02x}", byte);
    } else {
      safe += text[at];
    }
  }
  return safe;
}

/// fmt has no public function for this, but it pads by display width, so the width is the field less the padding.
Index display_width(std::string_view text) {
  const std::size_t field = 2 * text.size();
  return static_cast<Index>(field - (fmt::format("{:<{}}", text, field).size() - text.size()));
}

std::string shortened(std::string_view text, Index width) {
  if (display_width(text) <= width) return std::string(text);
  std::size_t end = std::min<std::size_t>(text.size() - 1, 4 * width);
  while (end > 0 && (continues_character(text[end]) || display_width(text.substr(0, end)) >= width)) --end;
  return std::string(text.substr(0, end)) + "…";
}

std::string abridged(std::string_view name, Index width) {
  if (display_width(name) <= width) return std::string(name);
  const std::string head = shortened(name, width / 3 + 1);
  const Index room = std::max<Index>(0, width - display_width(head));
  std::string_view tail = name.substr(name.size() - std::min<std::size_t>(name.size(), 4 * room));
  while (!tail.empty() && (continues_character(tail[0]) || display_width(tail) > room)) tail.remove_prefix(1);
  return head + std::string(tail);
}

std::string wrapped(std::string_view prefix, std::string_view text) {
  const Index indent = display_width(prefix);
  const std::string new_line = '\n' + std::string(indent, ' ');
  std::string lines(prefix);
  for (const std::string& paragraph : split_at(printable(text, true), '\n')) {
    if (lines.size() > prefix.size()) lines += new_line;
    Index column = indent;
    for (const std::string& word : split_at(trim(paragraph), ' ')) {
      const bool breaks = column > indent && column + 1 + display_width(word) > terminal_width;
      if (column > indent) lines += breaks ? new_line : " ";
      column = (breaks || column == indent ? indent : column + 1) + display_width(word);
      lines += word;
    }
  }
  return lines + '\n';
}

}  // namespace foldwise
