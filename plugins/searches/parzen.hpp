#pragma once

#include <foldwise/random.hpp>
#include <foldwise/search.hpp>

namespace foldwise::searches {

/// A kernel density estimate over a domain: a mixture of the uniform density and one kernel for each given point. A
/// kernel is a product over the dimensions, so the mixture remembers which coordinates occurred together.
/// A range or an ordered list is scaled to [0, 1], and a kernel along it is a truncated normal density. Along an
/// unordered choice, a kernel favours its point's value. Where its point has NaN, a kernel is uniform.
class ParzenEstimator {
 public:
  struct Centre {
    Point point;
    double weight = 1;  ///< The uniform part has the weight 1.
  };

  /// It keeps a reference to the domain.
  ParzenEstimator(const Domain& domain, const std::vector<Centre>& centres);

  /// Relative to the uniform density, so it is never 0. Dimensions where the point has NaN are integrated out.
  [[nodiscard]] double density(const Point& point) const;
  /// It has NaN along the dimensions that have no effect.
  [[nodiscard]] Point draw(Random& random) const;

 private:
  /// A kernel along one dimension.
  struct Factor {
    double centre = undefined;  ///< The position, from 0 to 1. If it is NaN, the factor is uniform.
    double width = 0;           ///< The standard deviation or, for a choice, the chance of a uniform draw.
    double mass = 1;            ///< How much of the normal density lies from 0 to 1.
  };

  struct Kernel {
    std::vector<Factor> factors;
    double weight;
  };

  void choose_widths(Index dimension);
  [[nodiscard]] const Kernel& draw_kernel(Random& random) const;

  const Domain& domain_;
  std::vector<Kernel> kernels_;
  double total_weight_ = 0;
};

}  // namespace foldwise::searches
