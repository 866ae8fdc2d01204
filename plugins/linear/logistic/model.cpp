#include "model.hpp"

#include <algorithm>
#include <map>

#include "../core/dense_copy.hpp"
#include "../core/penalties.hpp"
#include "../core/row_space.hpp"
#include "../core/triangle.hpp"
#include "../newton/solver.hpp"
#include "elastic.hpp"
#include "facts.hpp"
#include "path.hpp"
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

constexpr const char* logistic_unfinished = "logistic regression did not converge; raise lambda, or scale the features";

/// The scores of all the classes, with the facts if they are wanted.
struct LogisticFit {
  Affine scores;
  NamedNumbers facts{};
  StandardErrors errors = no_standard_errors("a penalty biases the coefficients. They need lambda=0");
};

/// From the inverse Hessian at the maximum of the likelihood.
StandardErrors logistic_errors(const Design& design, const TrainingSet& training, LogisticSolution::Status status,
                               const std::optional<Affine>& root) {
  if (status == LogisticSolution::Status::separated) return no_standard_errors("some coefficient has no finite value");
  if (status == LogisticSolution::Status::unfinished) return no_standard_errors("the fit did not converge");
  if (is_wide(design)) return no_standard_errors("there are more coefficients than rows");
  if (!root) return no_standard_errors("the Hessian is singular or too large, or a class has no rows");
  StandardErrors errors{
      list_standard_errors(*root, design.terms().basis, training),
      {"The standard errors assume that the model's form is right, and that the rows are independent."}};
  const std::vector<double> shares = PresentClasses(training.rows).shares;
  const double rarest = *std::ranges::min_element(shares) * static_cast<double>(design.count());
  const Index slopes = std::ssize(errors.values) / design.outputs() - 1;
  if (std::lround(rarest) < 10 * slopes) {
    errors.remarks.emplace_back(
        "They also need many rows, and the rarest class has fewer than ten for each column. The slopes then tend to be "
        "too large, and their standard errors are rough.");
  }
  return errors;
}

LogisticFit fit_with_hessian(const Design& design, const TrainingSet& training, double lambda, const Context& context) {
  LogisticFit fit;
  fit.scores = in_row_space(design, context, [&](const Design& tall) {
    const SlopePenalty penalty{lambda, lambda == 0 ? dependent_rows(tall, context) : Indices{}};
    Likelihood likelihood(tall, context);
    const auto [point, status] = LogisticSolver(likelihood, context).minimize(penalty);
    if (status == LogisticSolution::Status::unfinished) {
      context.warn(logistic_unfinished);
    } else if (status == LogisticSolution::Status::separated) {
      context.warn("the classes are separable, so logistic has no finite fit; use a lambda above 0");
    }
    if (training.outputs.facts) {
      LogisticReport report =
          logistic_facts(likelihood, point, penalty, status == LogisticSolution::Status::separated, context);
      fit.facts = std::move(report.facts);
      if (lambda == 0) fit.errors = logistic_errors(design, training, status, report.covariance_root);
    }
    return likelihood.scores(point);
  });
  return fit;
}

LogisticFit fit_without_hessian(const Design& design, const TrainingSet& training, double lambda,
                                const Context& context) {
  const auto fit_dense_copy = [&] {
    return fit_with_hessian(Design(DenseCopy(training, context).training()), training, lambda, context);
  };
  if (lambda == 0) return fit_dense_copy();
  Likelihood likelihood(design, context);
  TruncatedNewton solver(likelihood, context);
  if (!solver.minimize(lambda)) context.warn(logistic_unfinished);
  LogisticFit fit{likelihood.scores(solver.point())};
  if (training.outputs.facts) {
    fit.facts = is_cheap_to_factorize(training.features) ? fit_dense_copy().facts
                                                         : likelihood_facts(training.rows, solver.loss(), undefined);
  }
  return fit;
}

LogisticFit fit_with_l1(const Design& design, double lambda, double l1, bool wants_facts, const Context& context) {
  ElasticLogistic solver(design, l1, context);
  if (!solver.minimize(lambda)) context.warn(logistic_unfinished);
  return {solver.scores(), wants_facts ? solver.facts() : NamedNumbers{}};
}

}  // namespace

Description Logistic::describe() {
  // l1 declares no default, so that it appears in reports and saved models only if the user gave it.
  return {
      .name = "logistic",
      .summary = "Logistic regression, binary or multinomial, with L2 or L1 penalty",
      .details =
          "Minimizes the summed log loss + lambda (l1 |w|_1 + (1 - l1) |w|^2 / 2) with free intercepts, so lambda is "
          "1 / C in scikit-learn, and n times glmnet's lambda. Two classes share one weight vector, and more have "
          "one each. lambda=0 is maximum likelihood, and warns if the classes are separable. The default search "
          "goes on to 1e6 when columns outnumber rows, and down to 1e-4 for TF-IDF.",
      .revision = 2,
      .capabilities = can::classification | can::weights | can::scores | can::probabilities,
      .parameters = {squared_penalty_parameter(
                         "Strength of the penalty, 1 / C in scikit-learn; 0 is maximum likelihood"),
                     {.name = "l1",
                      .summary = "The L1 share of the penalty: 0 (the default) is ridge, 1 is lasso",
                      .range = {0, 1},
                      .simpler = Simpler::higher}},
      .tolerance = 1e-5};
}

Logistic::Logistic(const Setting& setting)
    : lambda_(setting.real("lambda")), l1_(setting.has("l1") && lambda_ > 0 ? setting.real("l1") : 0) {}

std::unique_ptr<Fitted> Logistic::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  auto [scores, facts, errors] = [&] {
    if (l1_ > 0) return fit_with_l1(design, lambda_, l1_, training.outputs.facts, context);
    if (design.needs_iterative_solver()) return fit_without_hessian(design, training, lambda_, context);
    return fit_with_hessian(design, training, lambda_, context);
  }();
  return std::make_unique<LinearFit>(std::move(scores), design.terms().basis, training, std::move(facts),
                                     std::move(errors));
}

void Logistic::path(std::span<const Logistic* const> models, const TrainingSet& training, const Matrix& test,
                    const CellSink& cells, const Context& context) {
  // lambda=0 is left to `fit`. There may be no minimum then, so a warm start would change the result.
  std::map<double, Indices> settings_by_l1;
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    if (models[setting]->lambda_ > 0) settings_by_l1[models[setting]->l1_].push_back(setting);
  }
  for (const auto& [l1, settings] : settings_by_l1)
    put_logistic_path(training, Penalties(models, settings), l1, test, cells, context);
}

std::vector<double> Logistic::search(std::string_view parameter, const DataSummary& data) {
  if (parameter != "lambda") return {};
  // Columns like TF-IDF nearly always separate the classes, and a very weak penalty is then often the best.
  return has_faint_columns(data) ? half_decades(-4, 3, data) : squared_penalty_search(data);
}

}  // namespace foldwise::linear
