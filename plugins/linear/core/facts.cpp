#include "facts.hpp"

#include <foldwise/abi/facts.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace foldwise::linear {

bool has_unit_weights(const Rows& rows) {
  return std::all_of(rows.weights.begin(), rows.weights.end(), [](double weight) { return weight == 1; });
}

void add_vc_dimension(NamedNumbers& facts, Index terms, Index class_count) {
  if (class_count <= 2) facts.emplace_back(FW_FACT_VC_DIMENSION, terms + 1);
}

double exact_fit_limit(const Rows& rows) {
  const double mean = rows.mean(rows.targets);
  double limit = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    const double deviation = rows.targets[row] - mean;
    limit += rows.weight(row) * (1e-24 * deviation * deviation + 1e-31 * mean * mean);
  }
  return limit;
}

double gaussian_log_likelihood(double squares, double rows) {
  return -rows / 2 * (std::log(2 * std::numbers::pi * squares / rows) + 1);
}

void add_gaussian_facts(NamedNumbers& facts, const Rows& rows, double effective_parameters,
                        std::span<const double> residuals, std::span<const double> leverages) {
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
