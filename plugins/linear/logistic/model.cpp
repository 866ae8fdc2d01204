#include "model.hpp"

#include <algorithm>

#include "../core/penalties.hpp"
#include "../core/row_space.hpp"
#include "../core/triangle.hpp"
#include "facts.hpp"
#include "solver.hpp"

namespace foldwise::linear {
namespace {

/// The rows of a point that belong to columns which the earlier ones explain.
Indices dependent_rows(const Design& design, const Context& context) {
  const TriangleSolution solution(design, Triangle(design, context));
  Indices rows;
  for (Index term = 0; term < design.term_count(); ++term) {
    if (!std::binary_search(solution.kept().begin(), solution.kept().end(), term)) rows.push_back(term + 1);
  }
  return rows;
}

}  // namespace

Description Logistic::describe() {
  return {.name = "logistic",
          .summary = "Logistic regression, binary or multinomial, with a penalty on the squared slopes",
          .details =
              "Minimizes the summed log loss + lambda |w|^2 / 2 with free intercepts, so lambda is 1 / C in "
              "scikit-learn. Two classes share one weight vector, and more have one each. lambda=0 is maximum "
              "likelihood, and warns if the classes are separable. When columns outnumber rows it works in "
              "the rows' span, and the default search goes on to 1e6.",
          .revision = 2,
          .capabilities = can::classification | can::weights | can::scores | can::probabilities,
          .parameters = {squared_penalty_parameter("The weight of |w|^2 / 2 beside the summed log loss")},
          .tolerance = 1e-5};
}

std::unique_ptr<Fitted> Logistic::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  NamedNumbers facts;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    const SlopePenalty penalty{lambda_, lambda_ == 0 ? dependent_rows(tall, context) : Indices{}};
    Likelihood likelihood(tall, context);
    const auto [point, status] = LogisticSolver(likelihood, context).minimize(penalty);
    if (status == LogisticSolution::Status::unfinished) {
      context.warn("logistic regression did not converge; raise lambda, or scale the features");
    } else if (status == LogisticSolution::Status::separated) {
      context.warn("the classes are separable, so logistic has no finite fit; use a lambda above 0");
    }
    if (training.outputs.facts) {
      facts = logistic_facts(likelihood, point, penalty, status == LogisticSolution::Status::separated, context);
    }
    return likelihood.scores(point);
  });
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void Logistic::path(std::span<const Logistic* const> models, const TrainingSet& training, const Matrix& test,
                    const CellSink& cells, const Context& context) {
  Penalties penalties(models);
  // With no penalty there may be no minimum, and where a fit stops then depends on where it starts.
  while (!penalties.lambdas.empty() && penalties.lambdas.back() == 0) penalties.drop_weakest();
  if (penalties.lambdas.empty()) return;
  Indices settled;
  const Affine functions = in_row_space(Design(training), context, [&](const Design& tall) {
    Likelihood likelihood(tall, context);
    LogisticSolver solver(likelihood, context);
    Affine all = Affine::none(tall);
    for (const double lambda : penalties.lambdas) {
      const auto [point, status] = solver.minimize({lambda});
      if (status != LogisticSolution::Status::settled) break;
      settled.push_back(penalties.settings[settled.size()]);
      all.append(likelihood.scores(point));
    }
    return all;
  });
  Cells{cells, training, settled}.put(functions, Terms(test), {test.rows}, context);
}

std::vector<double> Logistic::search(std::string_view /*parameter*/, const DataSummary& data) {
  return squared_penalty_search(data);
}

}  // namespace foldwise::linear
