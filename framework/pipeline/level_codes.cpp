#include "pipeline/level_codes.hpp"

#include <algorithm>

namespace foldwise {

Preprocessing::Coding learn_coding(const Indices& counts, bool keeps_gaps) {
  Preprocessing::Coding coding{Indices(counts.size(), -1)};
  for (std::size_t slot = 1; slot < counts.size(); ++slot) {
    if (counts[slot] > 0) coding.codes[slot] = coding.count++;
  }
  if (keeps_gaps) return coding;
  if (counts.front() > 0) coding.codes.front() = coding.count++;
  const Index commonest = std::max_element(counts.begin(), counts.end()) - counts.begin();
  coding.other = coding.codes[commonest];
  std::replace(coding.codes.begin(), coding.codes.end(), Index{-1}, coding.other);
  return coding;
}

bool changes_nothing(const Preprocessing::Coding& coding, const Indices& counts) {
  for (Index slot = 0; slot < std::ssize(counts); ++slot) {
    if (counts[slot] > 0 && coding.codes[slot] != slot - 1) return false;
  }
  return true;
}

}  // namespace foldwise
