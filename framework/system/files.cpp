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

void Mapping::release(std::string_view part) const {
  if (bytes_.empty() || part.begin() < bytes_.begin() || part.end() > bytes_.end()) return;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t first = (part.begin() - bytes_.begin()) / page * page;
  madvise(const_cast<char*>(bytes_.data()) + first, part.end() - bytes_.begin() - first, MADV_DONTNEED);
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

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code ignored;
  // Renaming over a device, a pipe or a link would replace the thing itself.
  const std::filesystem::path target =
      std::filesystem::exists(path, ignored) ? std::filesystem::canonical(path, ignored) : path;
  const bool special = target.empty() || std::filesystem::is_other(target, ignored);
  const std::filesystem::path draft =
      special ? path : target.parent_path() / fmt::format(".{}.{}.part", target.filename().string(), gettid());

  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && write_all(file.get(), bytes) &&
      (special || (fsync(file.get()) == 0 && rename(draft.c_str(), target.c_str()) == 0))) {
    return;
  }
  const std::string cause = system_error_text();
  if (!special) unlink(draft.c_str());
  throw Failure(fmt::format("cannot write {}: {}. What was there before is untouched.", path.string(), cause));
}

}  // namespace foldwise
