#include "read/decoder.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <foldwise/errors.hpp>
#include <utility>

#include "options/messages.hpp"
#include "read/file_type.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Whether a line ends as it does in that form of UTF-16. ICU can take one stray zero byte in UTF-8 for UTF-16.
bool ends_a_line_in(std::string_view form, std::string_view start) {
  const std::size_t low = form == "UTF-16LE" ? 0 : 1;
  for (std::size_t at = 0; at + 1 < start.size(); at += 2) {
    if ((start[at + low] == '\n' || start[at + low] == '\r') && start[at + 1 - low] == 0) return true;
  }
  return false;
}

/// The form of Unicode that a byte-order mark names, or that ICU finds without one; else UTF-8.
std::string unicode_form(std::string_view start) {
  UErrorCode status = U_ZERO_ERROR;
  if (const char* marked = ucnv_detectUnicodeSignature(start.data(), static_cast<int>(start.size()), nullptr, &status);
      marked != nullptr && marked != std::string_view("UTF-7"))
    return marked;

  // ICU detects UTF-16 by the Latin characters among the first fifteen, and a header may have none. So the sample
  // starts at the first line end, which is one. Its guesses of code pages are ignored, since on small files they are
  // often wrong.
  const std::size_t line_end = start.find_first_of("\r\n");
  const std::string_view sample = start.substr(line_end == std::string_view::npos ? 0 : line_end / 2 * 2, 64);
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  constexpr int confidence_without_evidence = 10;
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    if (!name.starts_with("UTF-16") || ucsdet_getConfidence(match, &status) <= confidence_without_evidence) continue;
    if (line_end != std::string_view::npos && !ends_a_line_in(name, start)) continue;
    // The zero bytes of a binary file look like UTF-16 too, so libmagic must agree that it is text.
    if (is_text((name == "UTF-16LE" ? "\xFF\xFE" : "\xFE\xFF") + std::string(start.substr(0, 4096))))
      return std::string(name);
  }
  return "UTF-8";
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

Decoder::Decoder(std::string_view start, const std::string& encoding) {
  const std::string form = unicode_form(start.substr(0, 1U << 20U));
  if (form == "UTF-8") require_text_file(start);
  encoding_ = encoding.empty() ? form : encoding;
  if (folded_case(encoding_) == "latin-1") encoding_ = "LATIN1";
  guessing_ = encoding.empty() && encoding_ == "UTF-8";
}

std::size_t Decoder::convert(std::string_view bytes, std::string& text) {
  if (!converter_) {
    iconv_t opened = iconv_open("UTF-8", encoding_.c_str());
    if (reinterpret_cast<std::intptr_t>(opened) == -1) {
      throw InvalidInput(compose("[encoding {}] is unknown. Try utf-8, utf-16 or windows-1252.", encoding_));
    }
    converter_.reset(opened);
  }
  char* in = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  std::size_t room = 4 * (bytes.size() + 1);  // The converter may still hold a letter of the last piece.
  text.resize(text.size() + room);
  char* out = text.data() + text.size() - room;
  const bool failed =
      iconv(converter_.get(), &in, &unread, &out, &room) == static_cast<std::size_t>(-1) && errno != EINVAL;
  text.resize(text.size() - room);
  if (failed)
    throw InvalidInput(
        compose("this is not {} text.\nSave it as CSV in UTF-8, or name its encoding with [encoding].", encoding_));
  return bytes.size() - unread;
}

void Decoder::flush(std::string& text) {
  std::array<char, 64> held{};
  char* out = held.data();
  std::size_t room = held.size();
  iconv(converter_.get(), nullptr, nullptr, &out, &room);
  text.append(held.data(), out);
}

void Decoder::decode_lines(std::string_view lines, std::string& text) {
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find_first_of("\r\n"), lines.size() - 1) + 1);
    lines.remove_prefix(line.size());
    if (!is_ascii(line)) {
      const std::string_view found = is_utf8(line) ? "UTF-8" : western_encoding;
      if (std::exchange(settled_, true) && found != encoding_) {
        throw InvalidInput(
            compose("this line reads as {}, but an earlier one as {}.\nSave the whole file in one encoding, or name it "
                    "with [encoding].",
                    found, encoding_));
      }
      encoding_ = found;
    }
    if (encoding_ == western_encoding) {
      convert(line, text);
    } else {
      text += line;
    }
  }
}

void Decoder::decode(std::string& bytes, bool last, std::string& text) {
  if (!guessing_) {
    bytes.erase(0, convert(bytes, text));
    if (last && !bytes.empty()) throw InvalidInput("the file ends in the middle of a character. Is it truncated?");
    if (last) flush(text);
    return;
  }
  // Stop after the last ASCII byte, which cannot be inside a multi-byte character.
  const auto ascii = std::find_if(bytes.rbegin(), bytes.rend(), [](unsigned char byte) { return byte < 0x80; });
  const std::size_t whole = last || ascii == bytes.rend() ? bytes.size() : bytes.rend() - ascii;
  const std::string_view lines = std::string_view(bytes).substr(0, whole);
  if (is_ascii(lines)) {
    text += lines;
  } else {
    decode_lines(lines, text);
  }
  bytes.erase(0, whole);
}

}  // namespace foldwise
