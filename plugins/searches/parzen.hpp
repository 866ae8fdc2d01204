#pragma once

#include <foldwise/random.hpp>
#include <foldwise/search.hpp>

namespace foldwise::searches {

/// A density over a domain that is high near some points: a mixture of the uniform density and one kernel for each
/// point. A kernel is a product over the dimensions, so the mixture keeps which coordinates occurred together.
///
/// Along a range or a list, which is scaled to run from 0 to 1, a kernel is a normal density that is cut off at both
/// ends. Along a choice it prefers its point's value to the others. Along a dimension where its point has NaN, it is
/// uniform.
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
    double centre = undefined;  ///< A share of the way along the dimension. If it is NaN, the factor is uniform.
    double width = 0;           ///< The standard deviation. Of a choice, the chance of drawing uniformly.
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
