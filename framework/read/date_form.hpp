#pragma once

#include <string>

namespace foldwise {

/// How the training file wrote a column of dates, so that 01/02/2024 is read in the same way at prediction. The members
/// mirror those of ReadOptions, and are empty if the dates did not need them.
struct DateForm {
  std::string order{};
  std::string format{};
  int first_year = 0;
};

}  // namespace foldwise
