#include "coefficient_errors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace foldwise::glm {
namespace {

/// The standard errors in the units of the file's columns. The linear predictor at the Hessian-weighted mean row is
/// uncorrelated with the slopes. The intercept is the predictor where all of the file's columns are 0, so its variance
/// is that at the mean row plus d' Cov d, where d is the distance between those two points.
NamedNumbers in_file_units(const Curvature& curvature, const Indices& free, const CentredRows& features,
                           std::span<const Column* const> columns, double dispersion) {
  const Eigen::MatrixXd covariance = dispersion * curvature.inverse(free);
  Eigen::VectorXd distances(free.size());
  NamedNumbers errors{{"intercept", 0}};
  for (Index place = 0; place < std::ssize(free); ++place) {
    const Column& column = *columns[free[place]];
    distances[place] = features.centre()[free[place]] + curvature.mean()[free[place]] + column.offset / column.scale;
    errors.emplace_back(column.name, std::sqrt(covariance(place, place)) / std::abs(column.scale));
  }
  errors[0].second = std::sqrt(dispersion / curvature.total() + distances.dot(covariance * distances));
  return errors;
}

}  // namespace

StandardErrors standard_errors_of(const Solver& solver, const CentredRows& features, const Likelihood& likelihood,
                                  const TrainingSet& training, const Context& context) {
  const Derivatives derivatives = likelihood.derivatives(solver.solution().on(features));
  const bool is_gamma = likelihood.family() == Family::gamma;
  const Eigen::VectorXd& expected = is_gamma ? likelihood.weights() : derivatives.hessians;
  const bool are_counts =
      !is_gamma && std::ranges::all_of(training.rows.targets, [](double one) { return one == std::floor(one); });
  const auto degrees = static_cast<double>(features.rows() - solver.free_count() - 1);
  if (degrees < 1 && !are_counts)
    return {.remarks = {"There are no standard errors, since no row is left to measure the noise by."}};
  const double pearson = (derivatives.gradients.array().square() / expected.array()).sum() / degrees;

  StandardErrors errors{in_file_units(Curvature(features, expected, context), solver.free(), features, training.columns,
                                      are_counts ? 1 : pearson)};
  if (!std::ranges::all_of(errors.values, [](const auto& error) { return std::isfinite(error.second); }))
    return {.remarks = {"There are no standard errors, since the Hessian is singular."}};
  errors.remarks.push_back(
      "The standard errors assume that the model's form is right, that the rows are independent, and that " +
      (are_counts ? "a count's variance equals its mean."
                  : fmt::format("a target's variance is {:.4g} times {}, as estimated from the residuals.", pearson,
                                is_gamma ? "the square of its mean" : "its mean")));
  // Under the Poisson distribution, this ratio has a mean near 1 and a variance near 2 / degrees.
  if (are_counts && degrees >= 1 && pearson > 1 + std::max(2 * std::sqrt(2 / degrees), 0.1)) {
    errors.remarks.push_back(fmt::format(
        "Here the variance is {:.3g} times the mean, so the standard errors are too small. Multiply them by {:.3g}.",
        pearson, std::sqrt(pearson)));
  }
  return errors;
}

}  // namespace foldwise::glm
