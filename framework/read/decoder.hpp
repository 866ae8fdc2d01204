#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace foldwise {

/// What text is taken for if it is in no form of Unicode.
inline constexpr std::string_view western_encoding = "Windows-1252";

bool is_utf8(std::string_view bytes);

/// Turns a file's bytes into UTF-8, piece by piece.
class Decoder {
 public:
  /// Decides from the first bytes, unless `encoding` is given. Throws InvalidInput for a file that is not text.
  Decoder(std::string_view start, const std::string& encoding);

  [[nodiscard]] const std::string& encoding() const { return encoding_; }

  /// Whether bytes that are valid UTF-8 would come out as they went in.
  [[nodiscard]] bool keeps_utf8() const { return guessing_; }

  /// Moves as much of `bytes` as can be decoded to the end of `text`; with `last`, all of them. Throws InvalidInput.
  void decode(std::string& bytes, bool last, std::string& text);

 private:
  /// Returns how many bytes it used. It stops early only before a character that is cut short.
  std::size_t convert(std::string_view bytes, std::string& text);
  /// Some converters, such as that of Windows-1258, hold a letter back in case an accent follows it.
  void flush(std::string& text);
  void decode_lines(std::string_view lines, std::string& text);

  std::string encoding_;
  bool guessing_;  ///< The text is UTF-8 or Western, and its first line that is not ASCII tells which.
  bool settled_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
};

}  // namespace foldwise
