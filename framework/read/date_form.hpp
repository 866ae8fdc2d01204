#pragma once

#include <string>

namespace foldwise {

/// How the training file wrote a column of dates, so that a further file's 01/02/2024 is read in the same way. The
/// members are those of ReadOptions, and are empty where the dates did not need them.
struct DateForm {
  std::string order{};
  std::string format{};
  int first_year = 0;
};

}  // namespace foldwise
