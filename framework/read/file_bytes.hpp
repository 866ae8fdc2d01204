#pragma once

#include <sys/stat.h>

#include <memory>
#include <span>

#include "system/files.hpp"

struct z_stream_s;

namespace foldwise {

/// The bytes of a file or of standard input, with gzip undone. They are read and never mapped, since a mapped file that
/// another program truncates raises SIGBUS.
///
/// Its functions throw InvalidInput, which names the file, if it changes while it is read or if its gzip data are
/// damaged.
class FileBytes {
 public:
  FileBytes(Descriptor file, std::string name);

  /// The size of a regular file that is not zipped; otherwise 0.
  [[nodiscard]] std::size_t plain_size() const { return inflater_ ? 0 : size_on_disk(); }
  /// Copies all `plain_size()` bytes, in parallel. It does not move the position of `read`.
  void copy_plain(std::span<char> to) const;

  /// Fills `to` and returns the number of bytes, which is smaller only at the end of the file.
  std::size_t read(std::span<char> to);

 private:
  struct EndInflater {
    void operator()(z_stream_s* inflater) const;
  };

  [[nodiscard]] std::size_t size_on_disk() const { return S_ISREG(opened_.st_mode) ? opened_.st_size : 0; }
  void require_unchanged() const;
  std::size_t read_stored(std::span<char> to);
  std::size_t unzip(std::span<char> to);
  bool refill_inflater();
  bool start_next_member();

  Descriptor file_;
  std::string name_;
  struct stat opened_ {};
  std::string ahead_;  ///< Raw bytes that have been read from the file but not yet passed on.
  std::unique_ptr<z_stream_s, EndInflater> inflater_;
  bool between_members_ = false;
  std::size_t unzipped_bytes_ = 0;
  std::size_t stored_bytes_ = 0;
};

}  // namespace foldwise
