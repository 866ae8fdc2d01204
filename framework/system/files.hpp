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

/// What errno says.
std::string system_error_text();

/// Throws InvalidInput with the path and the cause.
Descriptor open_to_read(const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);

/// Returns false, with errno set, if not all could be written.
bool write_all(int descriptor, std::string_view bytes);

/// The next content of a file, written in full beside it. The file itself is untouched until `commit`, which keeps its
/// permissions. A draft that is not committed is removed. Both steps throw Failure.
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
