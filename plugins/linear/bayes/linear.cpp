#include "linear.hpp"

#include <cmath>
#include <numbers>

#include "../core/facts.hpp"
#include "evidence.hpp"

namespace foldwise::linear {
namespace {

NamedNumbers posterior_facts(const EmpiricalBayes& posterior, const Design& design, const Context& context) {
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, posterior.trace()}};
  if (std::isfinite(posterior.lambda())) facts.emplace_back("foldwise.lambda", posterior.lambda());
  if (!has_unit_weights(design.rows()) || !posterior.has_evidence()) return facts;
  const double variance = posterior.noise_variance();
  const arma::vec residuals = posterior.functions().residuals(design, context);
  const double squares = arma::dot(residuals, residuals);
  facts.emplace_back(FW_FACT_LOG_EVIDENCE, posterior.log_evidence());
  facts.emplace_back(FW_FACT_PARAMETERS, posterior.trace() + 1);
  if (squares <= exact_fit_limit(design.rows())) return facts;
  facts.emplace_back(FW_FACT_NOISE_VARIANCE, variance);
  facts.emplace_back(FW_FACT_LOG_LIKELIHOOD,
                     -(design.count() * std::log(2 * std::numbers::pi * variance) + squares / variance) / 2);
  return facts;
}

}  // namespace

Description BayesLinear::describe() {
  return {.name = "bayes-linear",
          .summary = "Bayesian linear regression, which finds its own penalty",
          .details =
              "The slopes share a Gaussian prior, whose variance and the noise's maximize the marginal "
              "likelihood (empirical Bayes; MacKay 1992). It predicts the posterior mean, which is a ridge "
              "fit, and reports the exact log evidence. The intercept has its own prior, N(mean of y, "
              "variance of y), so that shifting the target or a feature changes nothing.",
          .capabilities = can::regression | can::weights,
          .parameters = Expansion::parameters()};
}

std::unique_ptr<Fitted> BayesLinear::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training, expansion_);
  NamedNumbers facts;
  const Predictive predictive = Predictive::of(design, context, [&](const Design& tall, Predictive::Posterior& spread) {
    const EmpiricalBayes posterior(tall, context);
    if (training.outputs.facts) facts = posterior_facts(posterior, tall, context);
    spread = posterior.spread();
    return posterior.functions();
  });
  return std::make_unique<BayesFit>(predictive.fit, design.terms().basis, std::vector{predictive}, training,
                                    std::move(facts));
}

}  // namespace foldwise::linear
