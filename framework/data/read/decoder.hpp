#pragma once

#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>

namespace foldwise {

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
  void decode_guessing(std::string_view lines, std::string& text);

  std::string encoding_;
  bool guessing_;  ///< Each line is UTF-8 if it can be, and else Windows-1252.
  std::unique_ptr<void, int (*)(iconv_t)> converter_{nullptr, iconv_close};
};

}  // namespace foldwise
