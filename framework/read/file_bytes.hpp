#pragma once

#include <sys/stat.h>

#include <memory>
#include <span>

#include "system/files.hpp"

struct z_stream_s;

namespace foldwise {

/// The bytes of a file or of standard input, unzipped. They are copied and never mapped, since a mapped file that
/// another program cuts short ends the process with a signal.
///
/// Its functions throw InvalidInput, with the name, if the file changes while it is read or if its gzip data do not end
/// cleanly.
class FileBytes {
 public:
  FileBytes(Descriptor file, std::string name);

  /// The size of a regular file that is not zipped; otherwise 0.
  [[nodiscard]] std::size_t plain_size() const { return inflater_ ? 0 : size_on_disk(); }
  /// Copies all `plain_size()` bytes, in parallel. It does not move the place from which `read` goes on.
  void copy_plain(std::span<char> to) const;

  /// Returns how many bytes it wrote, which is fewer than fit only at the end.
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
  std::string ahead_;  ///< Bytes as they are stored, which have been read but not yet passed on.
  std::unique_ptr<z_stream_s, EndInflater> inflater_;
  bool between_members_ = false;
  std::size_t unzipped_bytes_ = 0;
  std::size_t stored_bytes_ = 0;
};

}  // namespace foldwise
