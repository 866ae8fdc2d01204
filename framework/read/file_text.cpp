#include "read/file_text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

constexpr std::size_t piece_size = 1U << 18U;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_utf8_in_parallel(std::string_view bytes) {
  const auto character_start = [&](Index at) {
    for (int step = 0; step < 3 && at < std::ssize(bytes) && (static_cast<unsigned char>(bytes[at]) & 0xC0U) == 0x80U;
         ++step)
      ++at;
    return at;
  };
  std::atomic<bool> valid = true;
  parallel_blocks(std::ssize(bytes), Index{1} << 22U, [&](Index first, Index end) {
    const Index start = first == 0 ? 0 : character_start(first);
    if (valid && !is_utf8(bytes.substr(start, character_start(end) - start))) valid = false;
  });
  return valid;
}

}  // namespace

FileText::FileText(const std::filesystem::path& path, std::string encoding, bool whole)
    : name_(path == "-" ? "standard input" : path.string()),
      wanted_encoding_(std::move(encoding)),
      stream_(nullptr, gzclose) {
  const Descriptor file = path == "-" ? Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) : open_to_read(path);
  if (!whole || path == "-" || !map(file)) open_stream(file);
  if (text(byte_order_mark.size()).starts_with(byte_order_mark)) consume(byte_order_mark.size());
}

bool FileText::map(const Descriptor& file) {
  Mapping mapping(file);
  const std::string_view bytes = mapping.bytes();
  if (bytes.empty() || bytes.starts_with("\x1F\x8B")) return false;
  try {
    if (!decoder_.emplace(bytes, wanted_encoding_).keeps_utf8() || !is_utf8_in_parallel(bytes)) return false;
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", name_, error.what()));
  }
  mapping_ = std::move(mapping);
  return true;
}

void FileText::open_stream(const Descriptor& file) {
  // zlib passes bytes that are not gzipped straight through.
  stream_.reset(gzdopen(fcntl(file.get(), F_DUPFD_CLOEXEC, 0), "rb"));
  if (!stream_) throw InvalidInput(fmt::format("cannot read {}: {}.", name_, system_error_text()));
  gzbuffer(stream_.get(), piece_size / 2);
}

void FileText::read_piece() {
  const std::size_t kept = undecoded_.size();
  undecoded_.resize(kept + piece_size);
  const int count = gzread(stream_.get(), undecoded_.data() + kept, piece_size);
  int status = Z_OK;
  gzerror(stream_.get(), &status);
  if (status == Z_ERRNO) throw InvalidInput(fmt::format("cannot read {}: {}.", name_, system_error_text()));
  if (status != Z_OK)
    throw InvalidInput(fmt::format("{}: the gzip data are damaged or cut short. Fetch the file again.", name_));
  undecoded_.resize(kept + count);
  bytes_read_ += count;

  const auto zipped = static_cast<std::size_t>(gzoffset(stream_.get()));  // -1 on a pipe, which then has no such limit.
  if (bytes_read_ > limits::small_gzip_bytes && bytes_read_ / limits::gzip_ratio > zipped) {
    throw InvalidInput(fmt::format(
        "{} expands more than {} times, which is the limit for gzip. If it really is a table, unzip it first.", name_,
        limits::gzip_ratio));
  }
  if (decoded_.size() + 4 * undecoded_.size() > decoded_.capacity()) {
    const std::size_t capacity = 2 * decoded_.capacity() + 4 * undecoded_.size();
    require_memory(static_cast<double>(capacity), "the text of " + name_,
                   "Unzip it and save it as UTF-8, or take fewer rows.");
    decoded_.reserve(capacity);
  }

  const bool last = static_cast<std::size_t>(count) < piece_size;
  const std::size_t start = decoded_.size();
  const auto new_lines = [&] { return std::count(decoded_.begin() + static_cast<Index>(start), decoded_.end(), '\n'); };
  try {
    if (!decoder_) decoder_.emplace(undecoded_, wanted_encoding_);
    decoder_->decode(undecoded_, last, decoded_);
  } catch (const InvalidInput& error) {
    const std::string line = decoder_ ? fmt::format(", line {}", lines_decoded_ + new_lines() + 1) : "";
    throw InvalidInput(fmt::format("{}{}: {}", name_, line, error.what()));
  }
  lines_decoded_ += new_lines();
  if (last) stream_.reset();
}

std::string_view FileText::text(std::size_t size) {
  if (!mapping_.bytes().empty()) return mapping_.bytes().substr(consumed_);
  if (stream_ && decoded_.size() - consumed_ < size) decoded_.erase(0, std::exchange(consumed_, 0));
  while (stream_ && decoded_.size() - consumed_ < size) read_piece();
  return std::string_view(decoded_).substr(consumed_);
}

void FileText::release(std::string_view part) const {
  if (mapping_.bytes().size() > (1U << 28U)) mapping_.release(part);
}

}  // namespace foldwise
