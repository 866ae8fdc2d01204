#include "system/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <foldwise/errors.hpp>

namespace foldwise {

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Mapping::Mapping(const Descriptor& file) {
  struct stat status {};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) return;
  void* start = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start != MAP_FAILED) bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(status.st_size)};
}

Mapping::~Mapping() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

std::string system_error_text() { return std::generic_category().message(errno); }

Descriptor open_to_read(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InvalidInput(fmt::format("{} is a folder. Name a file in it.", path.string()));
  }
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw InvalidInput(fmt::format("cannot open {}: {}. Check the path.", path.string(), system_error_text()));
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file = open_to_read(path);
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count > 0) bytes.append(block.data(), count);
    if (count < 0 && errno != EINTR)
      throw InvalidInput(fmt::format("cannot read {}: {}.", path.string(), system_error_text()));
  }
  return bytes;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

Draft::Draft(std::filesystem::path path, std::string_view bytes) : path_(std::move(path)) {
  struct stat old {};
  const bool exists = stat(path_.c_str(), &old) == 0;
  // Renaming over a device, a pipe or a link would replace the thing itself.
  std::error_code ignored;
  target_ = exists ? std::filesystem::canonical(path_, ignored) : path_;
  if (target_.empty() || std::filesystem::is_other(target_, ignored)) {
    const Descriptor stream(open(path_.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (!stream || !write_all(stream.get(), bytes)) fail();
    return;
  }

  draft_ = target_.parent_path() / fmt::format(".{}.{}.part", target_.filename().string(), gettid());
  const Descriptor file(open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, exists ? 0600 : 0666));
  if (!file) fail();
  if (exists) {
    // A saved model may hold training rows. If the file's group cannot be kept, drop the group's permissions, so that
    // they do not pass to another group.
    const bool same_group = fchown(file.get(), old.st_uid, old.st_gid) == 0 || fchown(file.get(), -1, old.st_gid) == 0;
    fchmod(file.get(), old.st_mode & (same_group ? 0777U : 0707U));
  }
  if (!write_all(file.get(), bytes) || fsync(file.get()) != 0) fail();
}

Draft::~Draft() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

void Draft::commit() {
  if (!draft_.empty() && rename(draft_.c_str(), target_.c_str()) != 0) fail();
  draft_.clear();
}

void Draft::fail() {
  const std::string cause = system_error_text();
  if (!draft_.empty()) unlink(draft_.c_str());
  throw Failure(fmt::format("cannot write {}: {}. What was there before is untouched.", path_.string(), cause));
}

}  // namespace foldwise
