#include "model.hpp"

#include <array>
#include <cmath>

#include "../core/penalties.hpp"
#include "solver.hpp"

namespace foldwise::linear {

Description Lasso::describe() {
  return {.name = "lasso",
          .summary = "Least squares with a penalty on the absolute slopes, which sets some of them to 0",
          .details =
              "Minimizes RSS / 2 + lambda |w|_1 with a free intercept (Tibshirani 1996), so lambda is n times "
              "glmnet's lambda or scikit-learn's alpha. The default search runs down from about the penalty "
              "that leaves no slope, n sd(x) sd(y), by four decades, or two if columns outnumber rows.",
          .revision = 2,
          .capabilities = can::regression | can::weights,
          .parameters = {{.name = "lambda",
                          .summary = "The weight of |w|_1 beside half the summed squared residuals",
                          .range = above(0),
                          .default_value = "1",
                          .default_search = "0.1..1e3@21log",
                          .simpler = Simpler::higher}},
          .tolerance = 1e-6};
}

std::unique_ptr<Fitted> Lasso::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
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
  constexpr std::array<double, 5> rungs{10, 16, 25, 40, 63};
  const double strongest = data.rows * data.target_deviation * std::sqrt(data.summed_variance / data.columns);
  std::vector<double> lambdas;
  if (!std::isnormal(strongest)) return lambdas;
  const auto top = static_cast<int>(std::ceil(5 * std::log10(strongest)));
  for (int rung = top - (data.columns > data.rows ? 10 : 20); rung <= top; ++rung) {
    const double decade = std::floor(rung / 5.0);
    const double power = std::pow(10.0, std::abs(decade - 1));
    const double digits = rungs[rung - 5 * static_cast<int>(decade)];
    // Dividing by an exact power gives the number that a user would type.
    lambdas.push_back(data.mean_weight * (decade < 1 ? digits / power : digits * power));
  }
  return lambdas;
}

}  // namespace foldwise::linear
