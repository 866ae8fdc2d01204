#include "data/exact_sum.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace foldwise {
namespace {

using Vector = std::vector<double>;

constexpr double unexplained_share = 1e-3;

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

/// Gives it mean 0 and length 1, unless it is constant.
void standardize(Vector& values) {
  const double mean = Rows{values}.mean(values);
  for (double& value : values) value -= mean;
  const double length = std::sqrt(dot(values, values));
  const bool varies = std::isnormal(length) && length > 1e-10 * std::abs(mean);
  for (double& value : values) value = varies ? value / length : 0;
}

void project_out(const Vector& direction, Vector& values) {
  const double slope = dot(direction, values) / dot(direction, direction);
  for (std::size_t row = 0; row < values.size(); ++row) values[row] -= slope * direction[row];
}

struct Stepwise {
  Indices terms;
  double unexplained;
};

/// Forward stepwise selection, by Gram-Schmidt orthogonalization. Each step adds the column that lowers the sum of
/// squared residuals most, as long as it removes more than the share `least_gain` of that sum.
Stepwise select_forward(Vector residuals, std::vector<Vector> columns, Index most_terms, double least_gain) {
  Stepwise fit{{}, 1};
  while (std::ssize(fit.terms) < most_terms && fit.unexplained > 1e-16) {
    Index best = -1;
    double best_gain = least_gain * fit.unexplained;
    for (Index column = 0; column < std::ssize(columns); ++column) {
      const double remaining = dot(columns[column], columns[column]);
      const double gain = remaining > 1e-12 ? std::pow(dot(columns[column], residuals), 2) / remaining : 0;
      if (gain > best_gain) std::tie(best, best_gain) = std::pair(column, gain);
    }
    if (best < 0) break;
    const Vector direction = columns[best];
    project_out(direction, residuals);
    for (Vector& column : columns) project_out(direction, column);
    fit.terms.push_back(best);
    fit.unexplained = dot(residuals, residuals);
  }
  return fit;
}

}  // namespace

Indices terms_of_exact_sum(Vector targets, std::vector<Vector> columns) {
  if (targets.size() < 30) return {};
  standardize(targets);
  if (dot(targets, targets) == 0) return {};
  for (Vector& column : columns) standardize(column);
  const Index most_terms = std::min<Index>(std::ssize(targets) / 10, columns.size() > 1000 ? 5 : 30);
  Stepwise fit = select_forward(targets, columns, most_terms, 0.02);
  if (fit.unexplained > unexplained_share) return {};

  // Backward elimination: a column that was chosen early, as a proxy for several terms, is not needed once they are in.
  const double limit = std::min(std::max(2 * fit.unexplained, 1e-12), unexplained_share);
  for (const Index term : Indices(fit.terms)) {
    Indices others = fit.terms;
    std::erase(others, term);
    if (select_forward(targets, gather<Vector>(columns, others), most_terms, 0).unexplained <= limit)
      fit.terms = others;
  }
  std::sort(fit.terms.begin(), fit.terms.end());
  return fit.terms;
}

}  // namespace foldwise
