#pragma once

#include <string>
#include <vector>

namespace foldwise {

/// A note says what was decided for the user; a warning, what may make a result wrong.
struct Remarks {
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  void append(const Remarks& more) {
    notes.insert(notes.end(), more.notes.begin(), more.notes.end());
    warnings.insert(warnings.end(), more.warnings.begin(), more.warnings.end());
  }
};

}  // namespace foldwise
