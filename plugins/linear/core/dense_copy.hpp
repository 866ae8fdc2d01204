#pragma once

#include <foldwise/model.hpp>

namespace foldwise::linear {

/// A dense copy of a sparse training set, for the fits and facts that need a direct factorization.
class DenseCopy {
 public:
  /// Throws InvalidInput if it would not fit in memory.
  DenseCopy(const TrainingSet& sparse, const Context& context);
  DenseCopy(const DenseCopy&) = delete;
  DenseCopy& operator=(const DenseCopy&) = delete;
  [[nodiscard]] const TrainingSet& training() const { return training_; }

 private:
  std::vector<double> cells_;
  TrainingSet training_;
};

/// Whether a matrix is so small that it can be copied and factorized in about a second, just to report facts.
bool is_cheap_to_factorize(const Matrix& features);

}  // namespace foldwise::linear
