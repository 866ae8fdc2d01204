#include "model.hpp"

#include <cmath>

#include "../core/penalties.hpp"
#include "../core/squared_error.hpp"
#include "../elastic/solver.hpp"
#include "solver.hpp"

namespace foldwise::linear {
namespace {

/// LassoSolver keeps the products of each column in use with all the others, which for many sparse columns would take
/// far more memory than the data. These two functions work on the residuals instead.
std::unique_ptr<Fitted> fit_sparse_lasso(const Design& design, const TrainingSet& training, double lambda,
                                         const Context& context) {
  SquaredError loss(design, context);
  const ElasticNet::Solution solution = ElasticNet(loss, 1, context).solve(lambda);
  if (!solution.converged) context.warn(lasso_unfinished);
  Affine functions = loss.predictions(solution.point);
  NamedNumbers facts;
  if (training.outputs.facts) facts = regression_facts(design, functions, 1.0 + solution.nonzero_slopes(), context);
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void put_sparse_lasso_path(const Design& design, const Penalties& penalties, const TrainingSet& training,
                           const Terms& test, const CellSink& cells, const Context& context) {
  SquaredError loss(design, context);
  ElasticNet solver(loss, 1, context);
  for (std::size_t place = 0; place < penalties.lambdas.size(); ++place) {
    const ElasticNet::Solution solution = solver.solve(penalties.lambdas[place]);
    if (!solution.converged) return;
    Cells{cells, training, {&penalties.settings[place], 1}}.put(loss.predictions(solution.point), test, test.all(),
                                                                context);
  }
}

}  // namespace

Description Lasso::describe() {
  return {.name = "lasso",
          .summary = "Least squares with an L1 penalty, which sets some slopes to 0",
          .details =
              "Minimizes RSS / 2 + lambda |w|_1 with a free intercept (Tibshirani 1996), so lambda is n times "
              "glmnet's lambda or scikit-learn's alpha. The default search runs down from about the penalty "
              "that leaves no slope, n sd(x) sd(y), by four decades, or two if columns outnumber rows. It is wider for "
              "TF-IDF.",
          .revision = 2,
          .capabilities = can::regression | can::weights,
          .parameters = {{.name = "lambda",
                          .summary = "Strength of the L1 penalty; a higher one sets more coefficients to 0",
                          .range = above(0),
                          .default_value = "1",
                          .default_search = "0.1..1e3@21log",
                          .simpler = Simpler::higher,
                          .open_ended = true}},
          .tolerance = 1e-6};
}

std::unique_ptr<Fitted> Lasso::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  if (design.needs_iterative_solver()) return fit_sparse_lasso(design, training, lambda_, context);
  LassoSolver solver(design, context);
  Affine functions = solver.solve(lambda_);
  NamedNumbers facts;
  if (training.outputs.facts) facts = regression_facts(design, functions, 1.0 + solver.rank_in_use(), context);
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void Lasso::path(std::span<const Lasso* const> models, const TrainingSet& training, const Matrix& test,
                 const CellSink& cells, const Context& context) {
  const Penalties penalties(models);
  const Design design(training);
  const Terms terms(test);
  if (design.needs_iterative_solver()) return put_sparse_lasso_path(design, penalties, training, terms, cells, context);
  LassoSolver solver(design, context);
  Affine functions = Affine::none(design);
  Indices determined;
  for (Index place = 0; place < std::ssize(models); ++place) {
    const Affine one = solver.solve(penalties.lambdas[place]);
    if (!solver.determines(terms, penalties.lambdas[place])) continue;
    functions.append(one);
    determined.push_back(penalties.settings[place]);
  }
  Cells{cells, training, determined}.put(functions, terms, {test.rows}, context);
}

std::vector<double> Lasso::search(std::string_view /*parameter*/, const DataSummary& data) {
  const double strongest = data.rows * data.target_deviation * std::sqrt(data.summed_variance / data.columns);
  std::vector<double> lambdas;
  if (!std::isnormal(strongest)) return lambdas;
  const int typical = rung_above(strongest);
  // Low-variance columns, such as TF-IDF, differ widely in their spread, so they need a wider search.
  const bool is_faint = has_faint_columns(data);
  const int decades_below = data.columns <= data.rows ? 4 : is_faint ? 3 : 2;
  const int top = typical + (is_faint ? rungs_per_decade : 0);
  for (int rung = typical - decades_below * rungs_per_decade; rung <= top; ++rung) {
    lambdas.push_back(data.mean_weight * penalty_at_rung(rung));
  }
  return lambdas;
}

}  // namespace foldwise::linear
