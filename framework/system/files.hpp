#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace foldwise {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// The whole of a regular file, mapped read-only.
class Mapping {
 public:
  Mapping() = default;
  /// Empty if the file is, or if it cannot be mapped.
  explicit Mapping(const Descriptor& file);
  Mapping(Mapping&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Mapping& operator=(Mapping other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Mapping();

  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

/// The message for the current errno.
std::string system_error_text();

/// Throws InvalidInput with the path and the cause.
Descriptor open_to_read(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);

/// Returns false, with errno set, if not all could be written.
bool write_all(int descriptor, std::string_view bytes);

/// An atomic write in two steps. The constructor writes the new content to a temporary file beside `path`, with the old
/// file's permissions, and `commit` renames it into place. A draft that is not committed is removed. A device or a pipe
/// is written at once. Both steps throw Failure.
class Draft {
 public:
  Draft(std::filesystem::path path, std::string_view bytes);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void commit();

 private:
  [[noreturn]] void fail();

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< With links followed.
  std::filesystem::path draft_;   ///< Empty once it is committed, and for a device or a pipe.
};

/// After a crash or a full disk, `path` holds either all of `bytes` or what it held before. Throws Failure.
inline void write_atomically(const std::filesystem::path& path, std::string_view bytes) { Draft(path, bytes).commit(); }

}  // namespace foldwise
