#include "registry/cpu_level.hpp"

#include <algorithm>
#include <array>
#include <foldwise/errors.hpp>

#if defined(__x86_64__)
#define _Bool bool  // The header is written for C.
#include <sys/platform/x86.h>
#endif

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// How many of the levels this processor runs. It needs every feature that the compiler may use at a level, as the
/// x86-64 psABI lists them.
std::ptrdiff_t supported_level_count() {
#if defined(__x86_64__)
  constexpr std::array of_v3{x86_cpu_CMPXCHG16B, x86_cpu_LAHF64_SAHF64, x86_cpu_POPCNT, x86_cpu_SSE3,  x86_cpu_SSSE3,
                             x86_cpu_SSE4_1,     x86_cpu_SSE4_2,        x86_cpu_AVX,    x86_cpu_AVX2,  x86_cpu_BMI1,
                             x86_cpu_BMI2,       x86_cpu_F16C,          x86_cpu_FMA,    x86_cpu_LZCNT, x86_cpu_MOVBE};
  constexpr std::array of_v4{x86_cpu_AVX512F, x86_cpu_AVX512BW, x86_cpu_AVX512CD, x86_cpu_AVX512DQ, x86_cpu_AVX512VL};
  if (std::ranges::all_of(of_v3, x86_cpu_active)) return std::ranges::all_of(of_v4, x86_cpu_active) ? 3 : 2;
#endif
  return 1;
}

}  // namespace

std::vector<std::string> cpu_levels() { return words_of(*find_option("cpu")); }

std::string cpu_level(const std::string& wanted) {
  const std::vector<std::string> levels = cpu_levels();
  const auto best = levels.begin() + supported_level_count() - 1;
  if (wanted.empty() || wanted == "auto") return *best;
  const auto named = std::ranges::find(levels, wanted);
  if (named == levels.end()) throw InvalidInput(unknown_name(compose("[cpu] level"), wanted, levels));
  if (named <= best) return wanted;
  throw InvalidInput(compose("this processor lacks {} or another part of {}. Pass [cpu {}].",
                             *named == levels.back() ? "AVX-512" : "AVX2, FMA", wanted, *best));
}

std::filesystem::path folder_of_level(const std::filesystem::path& folder, const std::string& level) {
  return level == cpu_levels().front() ? folder : folder / level;
}

std::filesystem::path build_for(const std::filesystem::path& library, const std::string& level) {
  std::filesystem::path build = library;
  std::error_code ignored;
  for (const std::string& lower : cpu_levels()) {
    const std::filesystem::path variant = folder_of_level(library.parent_path(), lower) / library.filename();
    if (std::filesystem::exists(variant, ignored)) build = variant;
    if (lower == level) break;
  }
  return build;
}

}  // namespace foldwise
