#pragma once

#include <foldwise/armadillo.hpp>

namespace foldwise::linear {

/// Solves A x = b for a symmetric, positive semidefinite A by preconditioned conjugate gradients, from x = 0. Every
/// iterate lowers x'Ax / 2 - b'x, so the caller may stop at any of them.
///
/// A System has `times(x)`, which returns A x, and `precondition(r)`, which returns M^-1 r for some M that is near A.
template <class System>
class ConjugateGradients {
 public:
  ConjugateGradients(const System& system, arma::mat right_side)
      : system_(system),
        solution_(arma::size(right_side)),
        residual_(std::move(right_side)),
        direction_(system.precondition(residual_)),
        error_(arma::dot(residual_, direction_)) {}

  [[nodiscard]] const arma::mat& solution() const { return solution_; }

  /// r' M^-1 r for the residual r = b - A x. It estimates twice the excess of x'Ax / 2 - b'x over its minimum.
  [[nodiscard]] double error() const { return error_; }

  /// Takes one step. Returns false if A has no curvature along it, and then nothing has changed.
  bool advance() {
    const arma::mat image = system_.times(direction_);
    const double curvature = arma::dot(direction_, image);
    if (!(curvature > 0)) return false;
    const double length = error_ / curvature;
    solution_ += length * direction_;
    residual_ -= length * image;
    const arma::mat preconditioned = system_.precondition(residual_);
    const double error = arma::dot(residual_, preconditioned);
    direction_ = preconditioned + error / error_ * direction_;
    error_ = error;
    return true;
  }

 private:
  const System& system_;
  arma::mat solution_;
  arma::mat residual_;
  arma::mat direction_;
  double error_;
};

}  // namespace foldwise::linear
