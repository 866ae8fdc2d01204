#pragma once

#include "../elastic/solver.hpp"
#include "likelihood.hpp"

namespace foldwise::linear {

/// Logistic regression whose penalty is partly or wholly L1, on dense or sparse rows.
class ElasticLogistic {
 public:
  ElasticLogistic(const Design& design, double l1, const Context& context);

  /// Each `lambda` must be above 0, and no larger than the one before. Returns false if the fit did not converge.
  [[nodiscard]] bool minimize(double lambda);

  /// These two describe the last fit.
  [[nodiscard]] Affine scores() const;
  [[nodiscard]] NamedNumbers facts();

 private:
  Likelihood likelihood_;
  double l1_;
  double lambda_ = 0;
  arma::vec mean_row_;  ///< The weighted mean of [1, terms].
  ElasticNet solver_;
  ElasticNet::Solution solution_;
};

}  // namespace foldwise::linear
