#include "average.hpp"

#include <algorithm>
#include <cmath>

#include "../core/facts.hpp"
#include "../least_squares/solution.hpp"
#include "evidence.hpp"

namespace foldwise::linear {
namespace {

struct DegreeFit {
  Predictive predictive{};
  double log_evidence = -infinity;
};

DegreeFit fit_by_evidence(const Design& design, const Context& context) {
  DegreeFit member;
  member.predictive = Predictive::of(design, context, [&](const Design& tall, Predictive::Posterior& spread) {
    const EmpiricalBayes posterior(tall, context);
    if (posterior.has_evidence()) member.log_evidence = posterior.log_evidence();
    spread = posterior.spread();
    return posterior.functions();
  });
  return member;
}

/// A degree with as many coefficients as rows has no BIC. Among exact fits, the fewest coefficients win.
DegreeFit fit_by_bic(const Design& design, const Context& context) {
  DegreeFit member;
  member.predictive = Predictive::of(design, context, [&](const Design& tall, Predictive::Posterior& spread) {
    const LeastSquaresSolution solution(tall, context);
    const arma::vec residuals = solution.functions.residuals(tall, context);
    double squares = 0;
    for (Index row = 0; row < tall.count(); ++row) squares += tall.rows().weight(row) * residuals[row] * residuals[row];
    squares = std::max(squares, exact_fit_limit(tall.rows()));
    if (solution.coefficient_count() < tall.count() && squares > 0) {
      member.log_evidence = gaussian_log_likelihood(squares, tall.count()) -
                            (solution.coefficient_count() + 1) * std::log(tall.count()) / 2;
    }
    // With a flat prior the inverse of the scatter matrix is the sum of the orthonormal functions' squares.
    const Index rank = solution.reduced.rank();
    const auto freedom = static_cast<double>(tall.count() - solution.coefficient_count());
    spread = {freedom, squares / freedom, solution.orthonormal_functions().slice(1, rank).slopes, arma::ones(rank)};
    return solution.functions;
  });
  return member;
}

/// The terms of a lower degree are the first terms of the highest, so the average is a single function of the highest
/// degree's terms.
Affine average_degrees(const std::vector<DegreeFit>& members, const arma::vec& posteriors, const Design& highest) {
  Affine mean{highest.term_centre(), arma::mat(highest.term_count(), 1), arma::rowvec(1)};
  for (std::size_t degree = 0; degree < members.size(); ++degree) {
    const Affine& member = members[degree].predictive.fit;
    double level = member.levels[0];
    for (arma::uword term = 0; term < member.centre.n_elem; ++term) {
      level += member.slopes[term] * (mean.centre[term] - member.centre[term]);
      mean.slopes[term] += posteriors[degree] * member.slopes[term];
    }
    mean.levels[0] += posteriors[degree] * level;
  }
  return mean;
}

}  // namespace

Description BayesAverage::describe() {
  return {.name = "bayes-average",
          .summary = "Bayesian model averaging over polynomial degrees",
          .details =
              "Fits every degree from 0 to `degree` and weights the predictions by posterior probability, from "
              "equal priors. by=evidence averages bayes-linear fits by their exact evidence; by=bic averages "
              "least-squares fits by exp(-BIC / 2). Each degree's posterior is reported as a fact.",
          .capabilities = can::regression | can::weights,
          .parameters = {Expansion::degree_parameter("The highest degree in the average", "5"),
                         {.name = "by",
                          .summary = "Weigh the degrees by their exact evidence, or by BIC",
                          .type = ParameterType::choice,
                          .choices = "evidence,bic",
                          .default_value = "evidence"}}};
}

BayesAverage::BayesAverage(const Setting& setting)
    : degree_(setting.integer("degree")), by_bic_(setting.text("by") == "bic") {}

std::unique_ptr<Fitted> BayesAverage::fit(const TrainingSet& training, const Context& context) const {
  std::vector<DegreeFit> members;
  arma::vec log_evidences(degree_ + 1);
  for (Index degree = 0; degree <= degree_; ++degree) {
    const Design design(training, {.degree = degree});
    members.push_back(by_bic_ ? fit_by_bic(design, context) : fit_by_evidence(design, context));
    log_evidences[degree] = members.back().log_evidence;
  }
  // If no degree has an evidence, as when there is a single row, degree 0 gets all the weight.
  if (log_evidences.max() == -infinity) log_evidences[0] = 0;
  const arma::vec odds = arma::exp(log_evidences - log_evidences.max());
  const arma::vec posteriors = odds / arma::accu(odds);

  NamedNumbers facts;
  for (Index degree = 0; degree <= degree_ && training.outputs.facts; ++degree) {
    facts.emplace_back("foldwise.posterior_degree_" + std::to_string(degree), posteriors[degree]);
  }
  if (!by_bic_ && has_unit_weights(training.rows) && log_evidences.is_finite()) {
    facts.emplace_back(FW_FACT_LOG_EVIDENCE, log_evidences.max() + std::log(arma::accu(odds) / (degree_ + 1)));
  }
  const Design highest(training, {.degree = degree_});
  Affine mean = average_degrees(members, posteriors, highest);
  std::vector<Predictive> degrees;
  for (Index degree = 0; degree <= degree_; ++degree)
    degrees.emplace_back(std::move(members[degree].predictive)).probability = posteriors[degree];
  return std::make_unique<BayesFit>(std::move(mean), highest.terms().basis, std::move(degrees), training,
                                    std::move(facts));
}

}  // namespace foldwise::linear
