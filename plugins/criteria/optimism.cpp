#include "optimism.hpp"

#include <cmath>

#include "candidate.hpp"

namespace foldwise::criteria {
namespace {

struct Smoother {
  double error;
  double parameters;
  double rows;

  [[nodiscard]] bool has_residual_degrees() const { return rows - parameters > 1 - 1e-6; }

  [[nodiscard]] double residual_degrees() const {
    require(has_residual_degrees(), "the fit has no residual degrees of freedom");
    return rows - parameters;
  }

  [[nodiscard]] double error_with_optimism(double noise_variance) const {
    return error + 2 * parameters * noise_variance / rows;
  }
};

Smoother smoother_of(const Candidate& candidate) {
  return {candidate.training_error(), candidate.fact(FW_FACT_EFFECTIVE_PARAMETERS), candidate.rows()};
}

template <class Formula>
std::vector<Rating> rate_smoothers(const Candidates& candidates, const Formula& formula) {
  return rate_unweighted(candidates, [&](const Candidate& candidate) {
    require(loss_has(candidates, can::squared), "it needs the squared loss");
    return formula(smoother_of(candidate));
  });
}

/// The noise variance RSS / (N - M), from the candidate with the most parameters that still has a residual degree of
/// freedom. A model that interpolates, such as 1-nearest-neighbour, says nothing about the noise. Ties go to the lower
/// training error.
std::optional<double> largest_model_variance(const Candidates& candidates) {
  std::optional<Smoother> largest;
  const auto size = [](const Smoother& fit) { return std::pair(fit.parameters, -fit.error); };
  rate_smoothers(candidates, [&](const Smoother& fit) {
    if (fit.has_residual_degrees() && (!largest || size(fit) > size(*largest))) largest = fit;
    return fit.error;
  });
  if (!largest) return std::nullopt;
  return largest->error * largest->rows / largest->residual_degrees();
}

std::vector<Rating> add_optimism(const Candidates& candidates, std::optional<double> noise_variance) {
  return rate_smoothers(candidates, [&](const Smoother& fit) {
    require(noise_variance.has_value(), "no candidate has residual degrees of freedom to estimate the noise from");
    return fit.error_with_optimism(*noise_variance);
  });
}

}  // namespace

Description Train::describe() {
  return {.name = "train",
          .summary = "The error on the training rows; optimistic",
          .details = "In the loss's units. It estimates no risk, and favours the most flexible candidate.",
          .capabilities = can::loss_scale};
}

std::vector<Rating> Train::rate(const Candidates& candidates, const Context& /*context*/) const {
  return rate_each(candidates, [](const Candidate& candidate) { return candidate.training_error(); });
}

Description Cp::describe() {
  return {.name = "cp",
          .summary = "Mallows's Cp: the training error plus a penalty for each parameter",
          .details =
              "err + 2 M s2 / N, with one s2 = RSS / (N - M) from the largest candidate that has residual degrees of "
              "freedom (Mallows 1973). M counts the intercept. In units of squared loss; it estimates the error on "
              "fresh targets at the training inputs.",
          .capabilities = can::loss_scale};
}

std::vector<Rating> Cp::rate(const Candidates& candidates, const Context& /*context*/) const {
  return add_optimism(candidates, largest_model_variance(candidates));
}

Description Sure::describe() {
  return {.name = "sure",
          .summary = "Stein's unbiased risk estimate",
          .details =
              "err + 2 sigma^2 df / N (Stein 1981); without sigma it equals cp. In units of squared loss; under "
              "Gaussian noise it is unbiased for the error on fresh targets at the training inputs. It does not hold "
              "after subset selection.",
          .capabilities = can::loss_scale,
          .parameters = {
              {.name = "sigma", .summary = "The standard deviation of the noise, if known", .range = at_least(0)}}};
}

Sure::Sure(const Setting& setting) {
  if (setting.has("sigma")) noise_variance_ = std::pow(setting.real("sigma"), 2);
}

std::vector<Rating> Sure::rate(const Candidates& candidates, const Context& /*context*/) const {
  return add_optimism(candidates, noise_variance_ ? noise_variance_ : largest_model_variance(candidates));
}

Description FinalPredictionError::describe() {
  return {.name = "fpe",
          .summary = "Akaike's final prediction error",
          .details =
              "err (N + M) / (N - M), which is Cp with each candidate's own noise variance (Akaike 1970). M counts "
              "the intercept. In units of squared loss; it estimates the error on fresh targets at the training "
              "inputs.",
          .capabilities = can::loss_scale};
}

std::vector<Rating> FinalPredictionError::rate(const Candidates& candidates, const Context& /*context*/) const {
  return rate_smoothers(
      candidates, [](const Smoother& fit) { return fit.error * (fit.rows + fit.parameters) / fit.residual_degrees(); });
}

Description GeneralizedCrossValidation::describe() {
  return {.name = "gcv",
          .summary = "Generalized cross-validation",
          .details =
              "err / (1 - M / N)^2, with M the trace of the hat matrix (Craven and Wahba 1979). In units of squared "
              "loss; it approximates the leave-one-out error of least squares and ridge.",
          .capabilities = can::loss_scale};
}

std::vector<Rating> GeneralizedCrossValidation::rate(const Candidates& candidates, const Context& /*context*/) const {
  return rate_smoothers(candidates,
                        [](const Smoother& fit) { return fit.error * std::pow(fit.rows / fit.residual_degrees(), 2); });
}

}  // namespace foldwise::criteria
