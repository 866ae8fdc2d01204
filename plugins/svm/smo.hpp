#pragma once

#include "../numerics/large_array.hpp"
#include "../numerics/simd.hpp"
#include "dual.hpp"

namespace foldwise::svm {

/// Sequential minimal optimization with second-order pair selection (Fan, Chen and Lin 2005). It changes the variables
/// of a working set, and holds the others fixed. Slopes are kept in single precision. They are measured from the centre
/// of the gap at the start, in units of its size, so they stay accurate however small the gap has become.
class Smo {
 public:
  static constexpr Index most_variables = 2048;

  struct WorkingSet {
    std::span<const Index> members{};             ///< In rising order.
    std::span<const float* const> kernel_rows{};  ///< Each member's, over all points.
    double epsilon = 0;
    Gap gap{};
  };

  void start(const WorkingSet& set, std::span<const Variable> variables, std::span<const double> residuals);

  /// Takes steps until the gap has shrunk to `share` of its size at the start, but no more than about ten for each
  /// variable. Returns the number of steps.
  Index run(double share);

  [[nodiscard]] std::span<const Variable> variables() const { return variables_; }
  [[nodiscard]] float largest_kernel() const;

 private:
  [[nodiscard]] float in_gaps(double slope) const;
  void set_shifts(Index place);
  const float* row(Index place);
  [[nodiscard]] Index place_of_largest(numerics::Floats tagged) const;
  Index descend(const float* rising_row, const float* falling_row, float step);
  std::pair<Index, float> best_partner(Index rising);
  double trade(Index rising, Index falling, double relaxation);

  WorkingSet set_;
  double per_gap_ = 0;
  Index count_ = 0;
  Index width_ = 0;
  bool has_all_ = false;  ///< Whether every variable is a member.
  numerics::LargeArray kernel_;
  std::vector<char> gathered_;             ///< Which rows of kernel_ are filled.
  numerics::AlignedVector<float> places_;  ///< The integers 0, 1, 2... reinterpreted as floats, for `tag`.
  std::vector<Variable> variables_;
  numerics::AlignedVector<float> residuals_;
  numerics::AlignedVector<float> shifts_above_;
  numerics::AlignedVector<float> shifts_below_;
  numerics::AlignedVector<float> diagonal_;
  float least_curvature_ = 0;
};

}  // namespace foldwise::svm
