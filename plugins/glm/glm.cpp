#include "glm.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "../numerics/work.hpp"
#include "coefficient_errors.hpp"
#include "facts.hpp"
#include "fitted_glm.hpp"
#include "solver.hpp"

namespace foldwise::glm {

Description Glm::describe() {
  return {.name = "glm",
          .summary = "Poisson or gamma regression, for counts, rates and positive amounts",
          .details =
              "Predicts exposure x exp(b + w'x). Minimizes half the summed deviance + lambda |w|^2 / 2 with a free "
              "intercept, so lambda is the summed weight times alpha in scikit-learn. lambda=0 is maximum likelihood, "
              "as in R's glm with a log link and the logarithm of the exposure as an offset.",
          .capabilities = can::regression | can::weights,
          .parameters = {{.name = "family",
                          .summary = "poisson for counts, whose variance grows with the mean; gamma for positive "
                                     "amounts, whose variance grows with its square",
                          .type = ParameterType::choice,
                          .choices = "poisson,gamma",
                          .default_value = "poisson"},
                         {.name = "lambda",
                          .summary = "Strength of the L2 penalty on the coefficients; 0 is maximum likelihood",
                          .range = at_least(0),
                          .default_value = "1",
                          .default_search = "0.01..1e3@11log",
                          .simpler = Simpler::higher,
                          .open_ended = true},
                         {.name = "exposure",
                          .summary = "A column of positive numbers, such as years at risk, that multiplies the mean",
                          .type = ParameterType::column,
                          .range = above(0)}},
          .tolerance = 1e-5};
}

/// Two values per decade from 0.01 to 1,000, or to 1e6 for wide data, as for `logistic`. The Poisson deviance scales
/// with the target and the gamma deviance does not. To suit both, the grid also covers that range multiplied by the
/// target's standard deviation.
std::vector<double> Glm::search(std::string_view /*parameter*/, const DataSummary& data) {
  const double unit = std::isnormal(data.target_deviation) ? std::clamp(data.target_deviation, 1e-10, 1e10) : 1;
  const long shift = std::lround(2 * std::log10(unit));
  const long last = (data.columns > data.rows ? 12 : 6) + std::max(shift, 0L);
  std::vector<double> lambdas;
  for (long half_decades = -4 + std::min(shift, 0L); half_decades <= last; ++half_decades)
    lambdas.push_back(data.mean_weight * std::pow(10.0, static_cast<double>(half_decades) / 2));
  return lambdas;
}

Glm::Glm(const Setting& setting)
    : family_(setting.text("family") == "gamma" ? Family::gamma : Family::poisson),
      lambda_(setting.real("lambda")),
      exposure_(setting.has("exposure") ? setting.text("exposure") : "") {}

std::unique_ptr<Fitted> Glm::fit(const TrainingSet& training, const Context& context) const {
  const Likelihood likelihood = likelihood_of(training);
  const auto features = CentredRows::about_mean(training.features);
  Solver solver(features, likelihood, context);
  const Solver::Status status = solver.minimize(lambda_);
  if (status == Solver::Status::unfinished) {
    context.warn("glm did not converge; raise lambda, or scale the features");
  } else if (status == Solver::Status::unbounded) {
    context.warn(
        likelihood.best_constant_rate() == 0
            ? "every training target is 0, so glm predicts a rate of almost 0"
            : "the features single out rows whose targets are all 0, so glm has no finite fit; use a lambda above 0");
  }

  auto fitted = std::make_unique<FittedGlm>();
  fitted->exposure = exposure_;
  fitted->centre = features.centre();
  fitted->log_rate = solver.solution();
  if (training.outputs.facts) {
    fitted->known_facts = facts_of(solver, lambda_, features, likelihood, context);
    fitted->known_coefficients = coefficients_of(fitted->log_rate, fitted->centre, training.columns);
    if (lambda_ > 0) {
      fitted->known_errors.remarks = {
          "There are no standard errors, since a penalty biases the coefficients. They need lambda=0."};
    } else if (status != Solver::Status::settled) {
      fitted->known_errors.remarks = {
          "There are no standard errors, since the fit found no maximum of the likelihood."};
    } else {
      fitted->known_errors = standard_errors_of(solver, features, likelihood, training, context);
    }
  }
  return fitted;
}

StandardErrors Glm::standard_errors(const Fitted& fitted) {
  return dynamic_cast<const FittedGlm&>(fitted).known_errors;
}

std::unique_ptr<Fitted> Glm::load(const SavedState& state, const Context& /*context*/) const {
  return std::make_unique<FittedGlm>(FittedGlm::read(state, exposure_));
}

void Glm::path(std::span<const Glm* const> models, const TrainingSet& training, const Matrix& test, const CellSink& put,
               const Context& context) {
  // lambda=0 is left to `fit`. There may be no minimum then, so a warm start would change the result.
  std::map<std::pair<Family, std::string>, Indices> chains;
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    if (models[setting]->lambda_ > 0) chains[{models[setting]->family_, models[setting]->exposure_}].push_back(setting);
  }
  const auto features = CentredRows::about_mean(training.features);
  const CentredRows test_features(test, features.centre());
  std::vector<double> means(test.rows);
  for (auto& [key, chain] : chains) {
    std::ranges::stable_sort(chain, std::greater(), [&](Index setting) { return models[setting]->lambda_; });
    const Glm& first = *models[chain.front()];
    const Likelihood likelihood = first.likelihood_of(training);
    const Eigen::VectorXd test_exposures = log_exposures(test, first.exposure_);
    Solver solver(features, likelihood, context);
    for (const Index setting : chain) {
      if (solver.minimize(models[setting]->lambda_) != Solver::Status::settled) break;
      write_means(solver.solution(), test_features, test_exposures, means);
      if (as_eigen(std::span(means)).allFinite()) put(setting, 0, {.values = means});
    }
  }
}

Likelihood Glm::likelihood_of(const TrainingSet& training) const {
  return {family_, training.rows, log_exposures(training.features, exposure_)};
}

/// A warm start saves more than half of a fit. For narrow dense data the Hessian is factored. Otherwise conjugate
/// gradients only multiply by it.
double Glm::seconds(std::span<const Glm* const> models, const fw_fit_size& size) noexcept {
  const numerics::Work work(size);
  const double side = work.is_sparse() ? 0 : std::min(work.columns, 400.0);
  const double of_entry = work.is_sparse() ? 1e-7 : 6.4e-9 + 1.1e-10 * side;
  const double one_fit = work.rows * (4e-7 + of_entry * work.entries) + 4.8e-10 * side * side * side;
  return (0.6 + 0.4 * static_cast<double>(models.size())) * one_fit;
}

}  // namespace foldwise::glm
