// Facts that several models report.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/model.hpp>
#include <numbers>

namespace foldwise::linear {

/// A weight may be a count, a precision or an importance, and each has its own likelihood. So the facts that rest on a
/// likelihood are reported only where this holds.
inline bool has_unit_weights(const Rows& rows) {
  return std::all_of(rows.weights.begin(), rows.weights.end(), [](double weight) { return weight == 1; });
}

/// Hyperplanes in d dimensions shatter d + 1 points. More than two classes have no VC dimension.
inline void add_vc_dimension(NamedNumbers& facts, Index terms, Index class_count) {
  if (class_count <= 2) facts.emplace_back(FW_FACT_VC_DIMENSION, terms + 1);
}

/// A sum of squared residuals below this is rounding error.
inline double exact_fit_limit(const Rows& rows) {
  const double mean = rows.mean(rows.targets);
  double limit = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    const double deviation = rows.targets[row] - mean;
    limit += rows.weight(row) * (1e-24 * deviation * deviation + 1e-31 * mean * mean);
  }
  return limit;
}

/// At the variance that maximizes it, squares / rows.
inline double gaussian_log_likelihood(double squares, double rows) {
  return -rows / 2 * (std::log(2 * std::numbers::pi * squares / rows) + 1);
}

/// Adds the facts of a regression with Gaussian noise, counted as R counts them. `leverages`, the diagonal of the hat
/// matrix, are given for a maximum-likelihood fit only. Exact fits all get the likelihood of rounding error, so that
/// a criterion prefers the simplest of them; one with no residual degree of freedom gets none.
inline void add_gaussian_facts(NamedNumbers& facts, const Rows& rows, double effective_parameters,
                               std::span<const double> residuals, std::span<const double> leverages = {}) {
  if (!has_unit_weights(rows)) return;
  facts.emplace_back(FW_FACT_PARAMETERS, effective_parameters + 1);
  const auto count = static_cast<double>(rows.count());
  double squares = 0;
  for (const double residual : residuals) squares += residual * residual;
  squares = std::max(squares, exact_fit_limit(rows));
  if (squares <= 0 || effective_parameters >= count) return;
  const double variance = squares / count;
  facts.emplace_back(FW_FACT_LOG_LIKELIHOOD, gaussian_log_likelihood(squares, count));
  facts.emplace_back(FW_FACT_NOISE_VARIANCE, variance);
  if (leverages.empty()) return;

  double trace = -0.5;
  for (Index row = 0; row < rows.count(); ++row) {
    const double standard_square = residuals[row] * residuals[row] / variance;
    trace += standard_square * (leverages[row] + standard_square / (2 * count));
  }
  facts.emplace_back(FW_FACT_TAKEUCHI_TRACE, trace);
}

}  // namespace foldwise::linear
