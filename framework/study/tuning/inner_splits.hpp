#pragma once

#include "study/problem/scoring.hpp"

namespace foldwise {

/// The splits on which one training set is tuned. They depend on its rows alone.
struct InnerSplits {
  /// Of a sample of at most `cap` of the `training` rows, or of all if it is 0. Unless the user names the splitter,
  /// they are five folds, or as few as a default search needs if `thrifty`. Throws InvalidInput.
  InnerSplits(const Problem& problem, const Indices& training, Index cap, bool thrifty);

  Indices rows;
  std::string spec;
  Splits splits;
  std::vector<const Split*> pointers;
  TestSets tests;
};

}  // namespace foldwise
