#include "model.hpp"

#include "../core/facts.hpp"
#include "../core/row_space.hpp"
#include "folds.hpp"

namespace foldwise::linear {
namespace {

/// From the covariance s^2 (X'X)^-1, with s^2 = RSS / (rows - rank). The coefficients of the orthonormal functions are
/// a square root of (X'X)^-1.
StandardErrors least_squares_errors(const LeastSquaresSolution& solution, const TrainingSet& training,
                                    const Context& context) {
  if (training.rows.class_count() > 0) return no_standard_errors("the noise of a class indicator has no one variance");
  const Index degrees = solution.design.count() - solution.coefficient_count();
  if (degrees < 1) return no_standard_errors("no row is left to measure the noise by");
  const arma::vec residuals = solution.functions.residuals(solution.design, context);
  const double squares = arma::dot(residuals, residuals);
  if (squares <= exact_fit_limit(training.rows)) return no_standard_errors("the fit is exact");
  Affine root = solution.orthonormal_functions();
  const double noise = std::sqrt(squares / static_cast<double>(degrees));
  root.slopes *= noise;
  root.levels *= noise;
  return {list_standard_errors(root, solution.design.terms().basis, training),
          {"The standard errors assume that the model's form is right, and that the rows have independent noise of one "
           "variance. Its estimate has " +
           std::to_string(degrees) + (degrees == 1 ? " degree" : " degrees") + " of freedom."}};
}

}  // namespace

Description LeastSquares::describe() {
  return {.name = "linear",
          .summary = "Least squares, on the features or on their powers or Fourier terms",
          .details =
              "Minimizes the weighted sum of squared residuals by QR. A term that earlier ones explain gets "
              "the coefficient 0; with as many terms as rows, the shortest solution is taken. Indicator "
              "columns are not expanded. For classes it regresses each class's indicator, coded -1 and +1, "
              "which gives scores but no probabilities.",
          .capabilities = can::regression | can::classification | can::weights | can::scores,
          .parameters = Expansion::parameters()};
}

std::unique_ptr<Fitted> LeastSquares::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training, expansion_);
  NamedNumbers facts;
  StandardErrors errors;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    const LeastSquaresSolution solution(tall, context);
    if (training.outputs.facts) {
      facts = regression_facts(tall, solution.functions, solution.coefficient_count(), context,
                               solution.leverages(context));
      errors = is_wide(design) ? no_standard_errors("there are more coefficients than rows")
                               : least_squares_errors(solution, training, context);
    }
    return solution.functions;
  });
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts),
                                     std::move(errors));
}

void LeastSquares::folds(std::span<const LeastSquares* const> models, const Folds& folds, const CellSink& cells,
                         const Context& context) {
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    const Expansion& expansion = models[setting]->expansion_;
    // Without a given period, each split takes its own from its training rows, so the splits share no fit.
    if (expansion.trigonometric && expansion.period == 0) continue;
    const Design design(folds.data, expansion);
    if (is_wide(design)) continue;
    const LeastSquaresSolution whole(design, context);
    if (whole.reduced.rank_is_clear()) put_least_squares_folds(whole, setting, folds, cells, context);
  }
}

}  // namespace foldwise::linear
