#include "text/words.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "text/numbers.hpp"

namespace foldwise {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n' || letter == 0;
}

/// Edits that insert, delete, replace or swap neighbours (the optimal string alignment distance).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(last);
    last.swap(row);
  }
  return last.back();
}

std::string in_form(const icu::Normalizer2* (*form)(UErrorCode&), std::string_view text) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  form(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return result;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : 2);
  }
  return text;
}

/// It has no early exit, so that the compiler can vectorize it.
bool is_ascii(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), std::uint8_t{0}, std::bit_or<std::uint8_t>()) < 0x80;
}

std::string normalized(std::string_view text) {
  return is_ascii(text) ? std::string(text) : in_form(icu::Normalizer2::getNFCInstance, text);
}

std::vector<std::string> normalized(std::vector<std::string> words) {
  for (std::string& word : words) word = normalized(word);
  return words;
}

std::string folded_case(std::string_view text) { return in_form(icu::Normalizer2::getNFKCCasefoldInstance, text); }

std::vector<std::string> split_at(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::string listing(std::span<const std::string> words, std::string_view conjunction) {
  constexpr std::size_t most = 60;
  std::string text;
  for (std::size_t index = 0; index < std::min(words.size(), most); ++index) {
    if (index > 0) text += index + 1 == words.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += words[index];
  }
  return words.size() > most ? fmt::format("{} {} {} more", text, conjunction, words.size() - most) : text;
}

std::string counted(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", with_thousands(std::to_string(count)), noun,
                     count == 1            ? ""
                     : noun.ends_with('s') ? "es"
                                           : "s");
}

std::string in_quotes(std::string_view text) {
  std::size_t cut = 60;
  if (text.size() <= cut) return fmt::format("\"{}\"", text);
  while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) --cut;
  return fmt::format("\"{}...\"", text.substr(0, cut));
}

std::string did_you_mean(std::string_view name, std::span<const std::string> known) {
  const std::string wanted = folded_case(name.substr(0, 100));
  std::size_t least = wanted.size() / 3 + 1;
  const std::string* closest = nullptr;
  for (const std::string& candidate : known) {
    const std::string lower = folded_case(std::string_view(candidate).substr(0, 100));
    const bool begun = wanted.size() > 2 && lower.starts_with(wanted);
    const std::size_t distance = std::min(edit_distance(wanted, lower), begun ? 1 : least);
    if (distance < least) {
      least = distance;
      closest = &candidate;
    }
  }
  return closest == nullptr ? "" : fmt::format("Did you mean {}? ", *closest);
}

std::string unknown_name(std::string_view noun, std::string_view name, std::span<const std::string> known) {
  if (known.empty()) return fmt::format("unknown {} {}: there are none to choose from.", noun, in_quotes(name));
  return fmt::format("unknown {} {}. {}\nChoose from {}.", noun, in_quotes(name), trim(did_you_mean(name, known)),
                     listing(known, "or"));
}

}  // namespace foldwise
