#include "model.hpp"

#include "../core/dense_copy.hpp"
#include "../core/row_space.hpp"
#include "../core/squared_error.hpp"
#include "../newton/solver.hpp"
#include "folds.hpp"
#include "solver.hpp"

namespace foldwise::linear {
namespace {

struct RidgeFit {
  Affine functions;
  NamedNumbers facts{};
};

RidgeFit fit_ridge_directly(const Design& design, double lambda, bool wants_facts, const Context& context) {
  NamedNumbers facts;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    RidgeSolver solver(tall, context);
    Affine solution = solver.solve({&lambda, 1});
    if (wants_facts) facts = regression_facts(tall, solution, solver.trace(lambda), context);
    return solution;
  });
  return {std::move(functions), std::move(facts)};
}

RidgeFit fit_ridge_iteratively(const Design& design, const TrainingSet& training, double lambda,
                               const Context& context) {
  const auto fit_dense_copy = [&] {
    return fit_ridge_directly(Design(DenseCopy(training, context).training()), lambda, training.outputs.facts, context);
  };
  if (lambda == 0) return fit_dense_copy();
  SquaredError loss(design, context);
  TruncatedNewton solver(loss, context);
  if (!solver.minimize(lambda)) context.warn("ridge regression did not converge; raise lambda, or scale the features");
  const bool has_facts = training.outputs.facts && is_cheap_to_factorize(training.features);
  return {loss.predictions(solver.point()), has_facts ? fit_dense_copy().facts : NamedNumbers{}};
}

}  // namespace

Description Ridge::describe() {
  return {.name = "ridge",
          .summary = "Least squares with a penalty on the squared slopes",
          .details =
              "Minimizes RSS + lambda |w|^2 with a free intercept, so lambda is scikit-learn's alpha. For classes it "
              "regresses each class's indicator, coded -1 and +1. When columns outnumber rows it works in the rows' "
              "span, and the default search goes on to 1e6, except for TF-IDF.",
          .revision = 2,
          .capabilities = can::regression | can::classification | can::weights | can::scores,
          .parameters = {squared_penalty_parameter(
              "Strength of the L2 penalty on the coefficients, alpha in scikit-learn")},
          .tolerance = 1e-6};
}

std::unique_ptr<Fitted> Ridge::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  auto [functions, facts] = design.needs_iterative_solver()
                                ? fit_ridge_iteratively(design, training, lambda_, context)
                                : fit_ridge_directly(design, lambda_, training.outputs.facts, context);
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void Ridge::path(std::span<const Ridge* const> models, const TrainingSet& training, const Matrix& test,
                 const CellSink& cells, const Context& context) {
  Penalties penalties(models);
  const Design design(training);
  if (design.needs_iterative_solver()) {
    penalties.drop_zeros();
    SquaredError loss(design, context);
    TruncatedNewton solver(loss, context);
    for (std::size_t place = 0; place < penalties.lambdas.size() && solver.minimize(penalties.lambdas[place]);
         ++place) {
      Cells{cells, training, {&penalties.settings[place], 1}}.put(loss.predictions(solver.point()), Terms(test),
                                                                  {test.rows}, context);
    }
    return;
  }
  const Affine functions = in_row_space(
      design, context, [&](const Design& tall) { return RidgeSolver(tall, context).solve(penalties.lambdas); });
  Cells{cells, training, penalties.settings}.put(functions, Terms(test), {test.rows}, context);
}

void Ridge::folds(std::span<const Ridge* const> models, const Folds& folds, const CellSink& cells,
                  const Context& context) {
  const Design design(folds.data);
  if (!is_wide(design)) put_ridge_folds(design, Penalties(models), folds, cells, context);
}

std::vector<double> Ridge::search(std::string_view /*parameter*/, const DataSummary& data) {
  return squared_penalty_search(data);
}

}  // namespace foldwise::linear
