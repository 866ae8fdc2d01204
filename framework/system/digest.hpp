#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace foldwise {

/// A 128-bit XXH3 hash of a sequence of values. It guards against accidents, not against forgery.
class Digest {
 public:
  Digest& add(std::string_view bytes);
  Digest& add(std::uint64_t number) { return add(std::span<const std::uint64_t>(&number, 1)); }
  Digest& add(const Digest& other) { return add(other.low_).add(other.high_); }

  template <class T>
  Digest& add(std::span<const T> values) {
    return add(std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
  }

  /// Half of the hash, for use as a seed.
  [[nodiscard]] std::uint64_t seed() const { return low_; }
  [[nodiscard]] std::string hex() const;

  auto operator<=>(const Digest&) const = default;

 private:
  std::uint64_t low_ = 0;
  std::uint64_t high_ = 0;
};

}  // namespace foldwise
