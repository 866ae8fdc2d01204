#include "solver.hpp"

namespace foldwise::linear {

std::optional<Factor> NormalEquations::factor(double lambda) const {
  arma::mat matrix = scatter.terms;
  matrix.diag() += lambda;
  return Factor::of(std::move(matrix));
}

bool NormalEquations::is_trusted(const std::optional<Factor>& factorized, double lambda) const {
  if (!factorized) return false;
  // The inverse is no larger than that of the penalty alone. That bound is cheap and often suffices, which saves
  // inverting the factor.
  return arma::accu(scatter.magnitudes) < most_amplification * lambda ||
         factorized->amplification(scatter.magnitudes) <= most_amplification;
}

arma::mat NormalEquations::solve_while_trusted(std::span<const double> lambdas, const Context& context) const {
  const arma::uword outputs = scatter.cross.n_cols;
  arma::mat slopes(scatter.cross.n_rows, 0);
  // From the weakest penalty up: once one is trusted, so are all the stronger ones.
  for (Index index = std::ssize(lambdas) - 1; index >= 0; --index) {
    context.throw_if_cancelled();
    const std::optional<Factor> factorized = factor(lambdas[index]);
    if (slopes.n_cols == 0) {
      if (!is_trusted(factorized, lambdas[index])) continue;
      slopes.set_size(slopes.n_rows, (index + 1) * outputs);
    }
    slopes.cols(index * outputs, (index + 1) * outputs - 1) = factorized.value().solve(scatter.cross);
  }
  return slopes;
}

RidgeSolver::RidgeSolver(const Design& design, const Context& context)
    : design_(design), context_(context), scatter_(design, context), equations_{scatter_} {}

Affine RidgeSolver::solve(std::span<const double> lambdas) {
  arma::mat slopes = equations_.solve_while_trusted(lambdas, context_);
  for (const double lambda : lambdas.subspan(slopes.n_cols / design_.outputs())) {
    slopes = arma::join_rows(slopes, solve_by_qr(lambda).slopes());
  }
  return scatter_.means.through(design_, std::move(slopes));
}

double RidgeSolver::trace(double lambda) {
  const std::optional<Factor> factor = equations_.factor(lambda);
  const arma::vec inverse = equations_.is_trusted(factor, lambda) ? factor->inverse_diagonal()
                                                                  : solve_by_qr(lambda).factor().inverse_diagonal();
  return 1 + arma::accu(1 - lambda * inverse);
}

TriangleSolution RidgeSolver::solve_by_qr(double lambda) {
  context_.throw_if_cancelled();
  if (!triangle_) triangle_.emplace(design_, context_);
  return {design_, triangle_->penalized(lambda)};
}

}  // namespace foldwise::linear
