#pragma once

#include <filesystem>
#include <foldwise/rows.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "read/decoder.hpp"
#include "read/file_bytes.hpp"
#include "system/memory.hpp"

namespace foldwise {

/// The text of a file or of standard input, unzipped and as UTF-8. Its errors name the file.
class FileText {
 public:
  static constexpr std::size_t everything = std::string_view::npos;

  /// `whole` promises that all the text will be wanted at once, which lets a plain file be read in parallel.
  FileText(const std::filesystem::path& path, std::string encoding, bool whole);
  /// A sheet of a workbook, as UTF-8 text. `continued_lines` are those that start inside a cell, in order.
  FileText(std::string name, std::string text, Indices continued_lines);

  /// Whether the file is a zip or Office container (see file_type.hpp). `text` then gives its raw bytes, and `encoding`
  /// must not be called.
  [[nodiscard]] bool is_container() const { return container_; }
  [[nodiscard]] bool is_sheet() const { return sheet_; }
  /// What messages call the numbers of `number_of`.
  [[nodiscard]] std::string_view line_noun() const { return sheet_ ? "row" : "line"; }
  /// The line number to show in messages. For a sheet it is the row, which differs after cells with line breaks.
  [[nodiscard]] Index number_of(Index line) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& encoding() const { return decoder_->encoding(); }

  /// The text that has not been consumed: at least `size` bytes, or all that is left. It invalidates earlier views.
  std::string_view text(std::size_t size);
  /// Whether the last call of `text` reached the end.
  [[nodiscard]] bool exhausted() const { return !stream_; }
  void consume(std::size_t size) { consumed_ += size; }

 private:
  void load_if_utf8();
  void read_piece();

  std::string name_;
  std::string wanted_encoding_;
  std::optional<Decoder> decoder_;
  Buffer loaded_bytes_;
  std::string_view loaded_;            ///< The whole file, if it needed no decoding.
  std::unique_ptr<FileBytes> stream_;  ///< Null once all has been read.
  std::string undecoded_;
  std::string decoded_;
  std::size_t consumed_ = 0;
  std::size_t lines_decoded_ = 0;
  bool container_ = false;
  bool sheet_ = false;
  Indices continued_lines_;
};

}  // namespace foldwise
