#include "read/file_bytes.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

constexpr std::string_view gzip_signature = "\x1F\x8B";

/// Calls read_some(rest of `to`, bytes so far) until `to` is full or the file ends, and returns the number of bytes.
template <class Read>
std::size_t fill(std::span<char> to, const std::string& name, const Read& read_some) {
  std::size_t filled = 0;
  while (filled < to.size()) {
    const ssize_t count = read_some(to.subspan(filled), filled);
    if (count == 0) break;
    if (count > 0) filled += count;
    if (count < 0 && errno != EINTR) throw InvalidInput(fmt::format("cannot read {}: {}.", name, system_error_text()));
  }
  return filled;
}

[[noreturn]] void refuse_changed_file(const std::string& name) {
  throw InvalidInput(
      fmt::format("{} changed while it was being read.\nWait until it is written in full, or read a copy.", name));
}

}  // namespace

void FileBytes::EndInflater::operator()(z_stream_s* inflater) const {
  inflateEnd(inflater);
  delete inflater;
}

FileBytes::FileBytes(Descriptor file, std::string name)
    : file_(std::move(file)), name_(std::move(name)), ahead_(gzip_signature.size(), '\0') {
  fstat(file_.get(), &opened_);
  ahead_.resize(read_stored(ahead_));
  if (ahead_ != gzip_signature) return;
  inflater_.reset(new z_stream{});
  constexpr int gzip_framing = 16;
  if (inflateInit2(inflater_.get(), MAX_WBITS + gzip_framing) != Z_OK) throw std::bad_alloc();
  inflater_->next_in = reinterpret_cast<Bytef*>(ahead_.data());
  inflater_->avail_in = ahead_.size();
}

void FileBytes::require_unchanged() const {
  struct stat now {};
  if (size_on_disk() == 0 || fstat(file_.get(), &now) != 0) return;
  if (now.st_size != opened_.st_size || now.st_mtim.tv_sec != opened_.st_mtim.tv_sec ||
      now.st_mtim.tv_nsec != opened_.st_mtim.tv_nsec)
    refuse_changed_file(name_);
}

void FileBytes::copy_plain(std::span<char> to) const {
  parallel_blocks(std::ssize(to), Index{1} << 22U, [&](Index first, Index end) {
    const std::span<char> block = to.subspan(first, end - first);
    const auto read_some = [&](std::span<char> rest, std::size_t filled) {
      return pread(file_.get(), rest.data(), rest.size(), first + static_cast<Index>(filled));
    };
    if (fill(block, name_, read_some) < block.size()) refuse_changed_file(name_);
  });
  require_unchanged();
}

std::size_t FileBytes::read_stored(std::span<char> to) {
  const std::size_t count = fill(to, name_, [&](std::span<char> rest, std::size_t /*filled*/) {
    return ::read(file_.get(), rest.data(), rest.size());
  });
  require_unchanged();
  stored_bytes_ += count;
  return count;
}

std::size_t FileBytes::read(std::span<char> to) {
  if (inflater_) return unzip(to);
  const std::size_t count = ahead_.copy(to.data(), to.size());
  ahead_.erase(0, count);
  return count + read_stored(to.subspan(count));
}

/// Returns false if the inflater has used every byte of the file.
bool FileBytes::refill_inflater() {
  if (inflater_->avail_in > 0) return true;
  ahead_.resize(1U << 16U);
  inflater_->next_in = reinterpret_cast<Bytef*>(ahead_.data());
  inflater_->avail_in = read_stored(ahead_);
  return inflater_->avail_in > 0;
}

/// A gzip file is a series of members (RFC 1952). Zeros may pad it to a whole block, as gzip itself allows. Returns
/// false at the end.
bool FileBytes::start_next_member() {
  for (; refill_inflater(); ++inflater_->next_in, --inflater_->avail_in) {
    if (*inflater_->next_in == 0) continue;
    if (*inflater_->next_in != gzip_signature[0]) {
      throw InvalidInput(fmt::format(
          "{}: other bytes follow the end of the gzip data, as when text is appended to a zipped file.\nZip the whole "
          "table again.",
          name_));
    }
    inflateReset(inflater_.get());
    return true;
  }
  return false;
}

/// zlib's gzread is no use here, since it ignores whatever follows the last member.
std::size_t FileBytes::unzip(std::span<char> to) {
  inflater_->next_out = reinterpret_cast<Bytef*>(to.data());
  inflater_->avail_out = to.size();
  while (inflater_->avail_out > 0 && (!between_members_ || start_next_member())) {
    refill_inflater();
    const int status = inflate(inflater_.get(), Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      throw InvalidInput(fmt::format("{}: the gzip data are damaged or cut short. Fetch the file again.", name_));
    between_members_ = status == Z_STREAM_END;
  }
  const std::size_t count = to.size() - inflater_->avail_out;
  unzipped_bytes_ += count;
  if (size_on_disk() > 0 && unzipped_bytes_ > limits::small_gzip_bytes &&
      unzipped_bytes_ / limits::gzip_ratio > stored_bytes_) {
    throw InvalidInput(fmt::format(
        "{} expands more than {} times, which is the limit for gzip. If it really is a table, unzip it first.", name_,
        limits::gzip_ratio));
  }
  return count;
}

}  // namespace foldwise
