#pragma once

#include <span>

namespace foldwise::linear {

/// One of the t distributions of a mixture.
struct Student {
  double share;
  double freedom;
  double centre;
  double scale;
  double own_quantile;  ///< At the probability that is asked of the mixture.
};

/// Of the standard t distribution.
double student_quantile(double freedom, double probability);

/// The shares need not sum to 1.
double mixture_quantile(std::span<const Student> parts, double probability);

}  // namespace foldwise::linear
