#pragma once

#include "study/problem/scoring.hpp"

namespace foldwise {

/// The splits on which one training set is tuned. They depend on its rows alone.
struct InnerSplits {
  /// Splits a sample of about `cap` of the `training` rows, or all of them if `cap` is 0. Without --inner there are
  /// five folds, or with `thrifty` only as many splits as defaults::thrifty_split asks for. Throws InvalidInput if the
  /// rows cannot be split.
  InnerSplits(const Problem& problem, const Indices& training, Index cap, bool thrifty);

  Indices rows;
  std::string spec;
  Splits splits;
  std::vector<const Split*> pointers;
  TestSets tests;
};

}  // namespace foldwise
