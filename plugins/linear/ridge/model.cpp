#include "model.hpp"

#include "../core/row_space.hpp"
#include "folds.hpp"
#include "solver.hpp"

namespace foldwise::linear {

Description Ridge::describe() {
  return {.name = "ridge",
          .summary = "Least squares with a penalty on the squared slopes",
          .details =
              "Minimizes RSS + lambda |w|^2 with a free intercept, so lambda is "
              "scikit-learn's alpha. For classes it regresses each class's indicator, coded -1 and +1. When "
              "columns outnumber rows it works in the rows' span, and the default search goes on to 1e6.",
          .revision = 2,
          .capabilities = can::regression | can::classification | can::weights | can::scores,
          .parameters = {squared_penalty_parameter("The weight of |w|^2 beside the summed squared residuals")}};
}

std::unique_ptr<Fitted> Ridge::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  NamedNumbers facts;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    RidgeSolver solver(tall, context);
    Affine solution = solver.solve({&lambda_, 1});
    if (training.outputs.facts) facts = regression_facts(tall, solution, solver.trace(lambda_), context);
    return solution;
  });
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void Ridge::path(std::span<const Ridge* const> models, const TrainingSet& training, const Matrix& test,
                 const CellSink& cells, const Context& context) {
  const Penalties penalties(models);
  const Affine functions = in_row_space(Design(training), context, [&](const Design& tall) {
    return RidgeSolver(tall, context).solve(penalties.lambdas);
  });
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
