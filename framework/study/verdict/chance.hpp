#pragma once

#include "study/problem/scoring.hpp"

namespace foldwise {

/// What a model would score if its predictions were shuffled among each split's test rows.
///
/// Under a per-set score, that can beat every constant. On a small test set, for example, a random ranking has a higher
/// average precision than the share of positive rows, which is what a constant scores.
class Chance {
 public:
  Chance(const Problem& problem, const TestSets& tests, const Scored& model);
  Chance(const Chance&) = delete;
  Chance& operator=(const Chance&) = delete;

  /// Its errors are means over up to 50 shuffles. Its predictions are those of the last one.
  [[nodiscard]] const Scored& scored() const { return *scored_; }

 private:
  std::vector<PredictionStore> shuffled_;
  std::optional<Scored> scored_;
};

}  // namespace foldwise
