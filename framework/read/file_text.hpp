#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "read/decoder.hpp"
#include "system/files.hpp"

struct gzFile_s;

namespace foldwise {

/// The text of a file or of standard input, unzipped and as UTF-8. Its errors name the file.
class FileText {
 public:
  static constexpr std::size_t everything = std::string_view::npos;

  /// `whole` promises that all the text will be wanted at once, which lets a plain file be mapped and not copied.
  FileText(const std::filesystem::path& path, std::string encoding, bool whole);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& encoding() const { return decoder_->encoding(); }

  /// The text that has not been consumed: at least `size` bytes, or all that is left. Earlier views end here.
  std::string_view text(std::size_t size);
  /// Whether the last call of `text` reached the end.
  [[nodiscard]] bool exhausted() const { return !stream_; }
  void consume(std::size_t size) { consumed_ += size; }

  /// Says that `part` has been parsed, so that a large file need not stay in memory beside its matrix.
  void release(std::string_view part) const;

 private:
  bool map(const Descriptor& file);
  void open_stream(const Descriptor& file);
  void read_piece();

  std::string name_;
  std::string wanted_encoding_;
  std::optional<Decoder> decoder_;
  Mapping mapping_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
  std::string undecoded_;
  std::string decoded_;
  std::size_t consumed_ = 0;
  std::size_t bytes_read_ = 0;
  std::size_t lines_decoded_ = 0;
};

}  // namespace foldwise
