#include "pipeline/level_codes.hpp"

#include <algorithm>

namespace foldwise {

Preprocessing::Coding learn_coding(const Indices& counts, Intake intake) {
  Preprocessing::Coding coding{Indices(counts.size(), -1)};
  for (std::size_t slot = 1; slot < counts.size(); ++slot) {
    if (counts[slot] > 0) coding.codes[slot] = coding.count++;
  }
  if (!intake.gaps && counts.front() > 0) coding.codes.front() = coding.count++;
  if (intake.new_levels) {
    coding.other = coding.count;
  } else if (!intake.gaps) {
    coding.other = coding.codes[std::max_element(counts.begin(), counts.end()) - counts.begin()];
  }
  std::replace(coding.codes.begin() + (intake.gaps ? 1 : 0), coding.codes.end(), Index{-1}, coding.other);
  return coding;
}

bool changes_nothing(const Preprocessing::Coding& coding, const Indices& counts) {
  for (Index slot = 0; slot < std::ssize(counts); ++slot) {
    if (counts[slot] > 0 && coding.codes[slot] != slot - 1) return false;
  }
  return true;
}

}  // namespace foldwise
