// The state of a fitted model as bytes: numbers little-endian, sequences after their length.
#pragma once

#include <bit>
#include <cstring>
#include <foldwise/errors.hpp>
#include <foldwise/rows.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace foldwise {

static_assert(std::endian::native == std::endian::little, "saved models are little-endian");

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

class ByteWriter {
 public:
  template <Number T>
  void write(T value) {
    append(&value, sizeof value);
  }

  template <Number T>
  void write(std::span<const T> values) {
    write<Index>(std::ssize(values));
    append(values.data(), values.size_bytes());
  }

  template <Number T>
  void write(const std::vector<T>& values) {
    write(std::span<const T>(values));
  }

  void write(std::string_view text) { write(std::span<const char>(text.data(), text.size())); }

  [[nodiscard]] const std::string& bytes() const& { return bytes_; }
  [[nodiscard]] std::string bytes() && { return std::move(bytes_); }

 private:
  void append(const void* data, std::size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(data), size);
  }

  std::string bytes_;
};

/// Never reads past the end, nor allocates more than the bytes could fill.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Number T>
  T read() {
    T value{};
    std::memcpy(&value, take(1, sizeof value).data(), sizeof value);
    return value;
  }

  template <Number T>
  std::vector<T> read_vector() {
    const std::string_view bytes = take(read<Index>(), sizeof(T));
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  std::string read_text() { return std::string(take(read<Index>(), 1)); }

  [[nodiscard]] Index remaining() const { return std::ssize(rest_); }

  /// For whatever a loader relies on: sizes that agree, indices in range.
  static void require(bool sound) {
    if (!sound) throw InvalidInput("the saved state is damaged");
  }

 private:
  std::string_view take(Index count, std::size_t width) {
    require(count >= 0 && static_cast<std::size_t>(count) <= rest_.size() / width);
    const std::string_view taken = rest_.substr(0, count * width);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace foldwise
