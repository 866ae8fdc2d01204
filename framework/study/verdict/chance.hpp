#pragma once

#include "study/problem/scoring.hpp"

namespace foldwise {

/// What a model's predictions would score if they were dealt to each split's test rows at random.
///
/// Under a per-set score that can be better than any constant: on a small test set, a random ranking has a higher
/// average precision than the share of positive rows.
class Chance {
 public:
  Chance(const Problem& problem, const TestSets& tests, const Scored& model);
  Chance(const Chance&) = delete;
  Chance& operator=(const Chance&) = delete;

  /// Its errors are means over many deals, and its predictions are those of one.
  [[nodiscard]] const Scored& scored() const { return *scored_; }

 private:
  std::vector<PredictionStore> dealt_;
  std::optional<Scored> scored_;
};

}  // namespace foldwise
