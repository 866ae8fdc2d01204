#include "facts.hpp"

#include <cmath>

namespace foldwise::glm {

NamedNumbers facts_of(const Solver& solver, double lambda, const CentredRows& features, const Likelihood& likelihood,
                      const Context& context) {
  const bool is_gamma = likelihood.family() == Family::gamma;
  const Eigen::VectorXd log_rates = solver.solution().on(features);
  // Degrees of freedom come from the expected hessians, which for the gamma family are the weights.
  const Eigen::VectorXd hessians = is_gamma ? likelihood.weights() : likelihood.derivatives(log_rates).hessians;
  const double effective = 1 + (lambda > 0 ? Curvature(features, hessians, context).effective_slopes(lambda)
                                           : static_cast<double>(solver.free_count()));

  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, effective},
                     {FW_FACT_VC_DIMENSION, features.columns() + 1},
                     {"glm.deviance", likelihood.deviance(log_rates)}};
  if ((likelihood.weights().array() == 1).all()) {
    facts.emplace_back(FW_FACT_PARAMETERS, is_gamma ? effective + 1 : effective);
    facts.emplace_back(FW_FACT_LOG_LIKELIHOOD, likelihood.log_likelihood(log_rates));
  }
  std::erase_if(facts, [](const auto& fact) { return !std::isfinite(fact.second); });
  return facts;
}

NamedNumbers coefficients_of(const LogRate& log_rate, const Eigen::VectorXd& centre,
                             std::span<const Column* const> columns) {
  NamedNumbers coefficients{{"intercept", log_rate.level}};
  for (Index index = 0; index < std::ssize(columns); ++index) {
    const Column& column = *columns[index];
    const double slope = log_rate.slopes[index];
    coefficients[0].second -= slope * (centre[index] + column.offset / column.scale);
    coefficients.emplace_back(column.name, slope / column.scale);
  }
  return coefficients;
}

}  // namespace foldwise::glm
