#pragma once

#include "working_set.hpp"

namespace foldwise::linear {

/// Minimizes loss + penalty over the members of a working set, by the proximal Newton method (Yuan, Ho and Lin 2012).
/// Each step goes towards the minimum of an ElasticQuadratic.
class ProximalNewton {
 public:
  ProximalNewton(SummedLoss& loss, const WorkingSet& set, arma::vec values, const Context& context);

  /// Stops when `violation`, which estimates the remaining gain, is at most relative * objective + absolute. Returns
  /// false if it did not get there. Either way, `values` is the last point that the loss evaluated.
  [[nodiscard]] bool minimize(double relative, double absolute);

  [[nodiscard]] const arma::vec& values() const { return values_; }

 private:
  [[nodiscard]] double violation(const arma::vec& gradient, const arma::vec& diagonal) const;
  bool advance(const arma::vec& target, const arma::mat& moves, const arma::vec& gradient, double rounding);

  SummedLoss& loss_;
  const WorkingSet& set_;
  const Context& context_;
  arma::vec values_;
  arma::mat scores_;
  double objective_;
};

}  // namespace foldwise::linear
