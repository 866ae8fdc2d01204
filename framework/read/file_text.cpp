#include "read/file_text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <foldwise/errors.hpp>

#include "read/file_type.hpp"
#include "system/threads.hpp"
#include "text/names.hpp"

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
      stream_(std::make_unique<FileBytes>(
          path == "-" ? Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)) : open_to_read(path), name_)) {
  if (whole && path != "-" && stream_->plain_size() > 0) load_if_utf8();
  if (text(byte_order_mark.size()).starts_with(byte_order_mark)) consume(byte_order_mark.size());
}

FileText::FileText(std::string name, std::string text, Indices continued_lines)
    : name_(std::move(name)),
      decoder_(std::in_place, "", "UTF-8"),
      decoded_(std::move(text)),
      sheet_(true),
      continued_lines_(std::move(continued_lines)) {}

Index FileText::number_of(Index line) const {
  return line - (std::upper_bound(continued_lines_.begin(), continued_lines_.end(), line) - continued_lines_.begin());
}

void FileText::load_if_utf8() {
  const std::size_t size = stream_->plain_size();
  require_memory(static_cast<double>(size), "the text of " + name_, "Take fewer rows.");
  Buffer buffer(static_cast<Index>(size / sizeof(double) + 1));
  const std::span room(reinterpret_cast<char*>(buffer.data()), size);
  stream_->copy_plain(room);
  const std::string_view bytes(room.data(), size);
  if (foldwise::is_container(bytes) || bytes.starts_with(model_signature)) return;
  try {
    if (!decoder_.emplace(bytes, wanted_encoding_).keeps_utf8() || !is_utf8_in_parallel(bytes)) return;
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", name_, error.what()));
  }
  loaded_bytes_ = std::move(buffer);
  loaded_ = bytes;
  stream_.reset();
}

void FileText::read_piece() {
  // Asking for one byte more than a small file has finds its end in a single read.
  const std::size_t wanted = stream_->plain_size() > 0 ? std::min(piece_size, stream_->plain_size() + 1) : piece_size;
  const std::size_t kept = undecoded_.size();
  undecoded_.resize(kept + wanted);
  const std::size_t count = stream_->read(std::span(undecoded_).subspan(kept));
  undecoded_.resize(kept + count);
  if (decoded_.size() + 4 * undecoded_.size() > decoded_.capacity()) {
    const std::size_t capacity = 2 * decoded_.capacity() + 4 * undecoded_.size();
    require_memory(static_cast<double>(capacity), "the text of " + name_,
                   "Unzip it and save it as UTF-8, or take fewer rows.");
    decoded_.reserve(capacity);
  }

  if (!decoder_ && !container_ && undecoded_.starts_with(model_signature))
    throw InvalidInput(name_ +
                       " is a saved model, but a table is needed here.\nName the file with the data. To describe "
                       "the model: foldwise inspect " +
                       as_argument(name_));
  const bool last = count < wanted;
  container_ = container_ || (!decoder_ && foldwise::is_container(undecoded_));
  if (container_) {
    decoded_ += std::exchange(undecoded_, {});
    if (last) stream_.reset();
    return;
  }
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
  if (!loaded_.empty()) return loaded_.substr(consumed_);
  if (stream_ && decoded_.size() - consumed_ < size) decoded_.erase(0, std::exchange(consumed_, 0));
  while (stream_ && decoded_.size() - consumed_ < size) read_piece();
  return std::string_view(decoded_).substr(consumed_);
}

}  // namespace foldwise
