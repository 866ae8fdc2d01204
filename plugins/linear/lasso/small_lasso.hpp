#pragma once

#include <foldwise/armadillo.hpp>
#include <foldwise/context.hpp>

namespace foldwise::linear {

/// The lasso on a few columns: minimizes w'Gw / 2 - c'w + lambda |w|_1.
struct SmallLasso {
  arma::mat products;      ///< G
  arma::vec slopes;        ///< w
  arma::vec correlations;  ///< c - Gw
  double lambda = 0;

  /// Minimizes, and returns false if it did not converge. Coordinate descent (Friedman, Hastie and Tibshirani 2010)
  /// soon finds the signs of the slopes, but converges slowly when columns are correlated. So after every few sweeps,
  /// the linear equations that hold for the present signs are solved directly.
  bool descend(double tolerance, const Context& context);

 private:
  void set(arma::uword index, double slope);
  double sweep();
  bool jump();
};

}  // namespace foldwise::linear
