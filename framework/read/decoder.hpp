#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace foldwise {

/// The encoding that is assumed for text that is not Unicode.
inline constexpr std::string_view western_encoding = "Windows-1252";

bool is_utf8(std::string_view bytes);

/// Turns a file's bytes into UTF-8, piece by piece.
class Decoder {
 public:
  /// Decides from the first bytes, unless `encoding` is given. Throws InvalidInput for a file that is not text.
  Decoder(std::string_view start, const std::string& encoding);

  [[nodiscard]] const std::string& encoding() const { return encoding_; }

  /// Whether valid UTF-8 passes through unchanged, so that a caller who has validated it may skip `decode`.
  [[nodiscard]] bool keeps_utf8() const { return guessing_; }

  /// Moves as much of `bytes` as can be decoded to the end of `text`; with `last`, all of them. Throws InvalidInput.
  void decode(std::string& bytes, bool last, std::string& text);

 private:
  /// Returns how many bytes it consumed: all of them, except for an incomplete character at the end.
  std::size_t convert(std::string_view bytes, std::string& text);
  /// Some converters, such as that of Windows-1258, hold a letter back in case an accent follows it.
  void flush(std::string& text);
  void decode_lines(std::string_view lines, std::string& text);

  std::string encoding_;
  bool guessing_;  ///< The text is UTF-8 or Windows-1252, and its first line that is not ASCII decides which.
  bool settled_ = false;
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
};

}  // namespace foldwise
