#include "system/digest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <array>

namespace foldwise {

Digest& Digest::add(std::string_view bytes) {
  const XXH128_hash_t part = XXH3_128bits(bytes.data(), bytes.size());
  const std::array<std::uint64_t, 4> chain{low_, high_, part.low64, part.high64};
  const XXH128_hash_t next = XXH3_128bits(chain.data(), sizeof chain);
  low_ = next.low64;
  high_ = next.high64;
  return *this;
}

std::string Digest::hex() const { return fmt::format("{:016x}{:016x}", high_, low_); }

}  // namespace foldwise
