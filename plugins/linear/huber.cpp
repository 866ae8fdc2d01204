#include "huber.hpp"

#include <algorithm>
#include <cmath>

#include "core/facts.hpp"
#include "core/row_space.hpp"
#include "ridge/solver.hpp"

namespace foldwise::linear {
namespace {

/// If exactly half of the weight lies on each side of a gap between two values, the median is their mean.
double weighted_median(const arma::vec& values, const Rows& rows) {
  if (has_unit_weights(rows)) return arma::median(values);
  Indices order = first_indices(rows.count());
  std::sort(order.begin(), order.end(), [&](Index left, Index right) { return values[left] < values[right]; });
  const double half = arma::accu(as_armadillo(rows.weights)) / 2;
  double below = 0;
  for (Index place = 0; place + 1 < rows.count(); ++place) {
    below += rows.weight(order[place]);
    if (std::abs(below - half) <= 1e-12 * half) return (values[order[place]] + values[order[place + 1]]) / 2;
    if (below > half) return values[order[place]];
  }
  return values[order.back()];
}

double noise_scale(const arma::vec& residuals, const Rows& rows) {
  constexpr double normal_upper_quartile = 0.6744897501960817;
  require_finite(residuals);
  return weighted_median(arma::abs(residuals), rows) / normal_upper_quartile;
}

}  // namespace

Description Huber::describe() {
  return {.name = "huber",
          .summary = "Linear regression that resists outliers in the target",
          .details =
              "Huber's M-estimate (1964): the loss is r^2 / 2 up to c = threshold * s, and c (|r| - c / 2) "
              "beyond. The noise scale s is the median absolute residual / 0.6745, found anew at each step of "
              "iteratively reweighted least squares.",
          .capabilities = can::regression | can::weights,
          .parameters = {{.name = "threshold",
                          .summary = "Where the loss turns linear, in units of the noise scale",
                          .range = above(0),
                          .default_value = "1.345"}}};
}

std::unique_ptr<Fitted> Huber::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  NamedNumbers facts;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    Affine solution = reweight(tall, context);
    if (training.outputs.facts) {
      facts = {{FW_FACT_EFFECTIVE_PARAMETERS, RidgeSolver(tall, context).trace(0)},
               {"foldwise.noise_scale", noise_scale(solution.residuals(tall, context), tall.rows())}};
    }
    return solution;
  });
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

/// Iteratively reweighted least squares: fits, gives each row the weight min(1, c / |r|), and repeats until the
/// fitted values stand still.
Affine Huber::reweight(const Design& design, const Context& context) const {
  const arma::vec targets = as_armadillo(design.rows().targets);
  const double no_penalty = 0;
  std::vector<double> weights(design.count());
  Rows rows = design.rows();
  arma::vec previous(design.count(), arma::fill::value(infinity));
  for (int step = 0;; ++step) {
    const Design reweighted(design.terms(), rows);
    Affine functions = RidgeSolver(reweighted, context).solve({&no_penalty, 1});
    const arma::vec fitted = functions.on(design.terms(), design.all(), context);
    const arma::vec residuals = targets - fitted;
    const double scale = noise_scale(residuals, design.rows());
    const double rounding = 1e-14 * arma::abs(fitted).max();
    // The scale vanishes when most of the rows lie exactly on the plane.
    if (scale <= rounding || arma::abs(fitted - previous).max() <= 1e-8 * scale + rounding) return functions;
    if (step == 1000) {
      context.warn("huber did not converge; raise its threshold");
      return functions;
    }
    for (Index row = 0; row < design.count(); ++row) {
      weights[row] = design.rows().weight(row) / std::max(1.0, std::abs(residuals[row]) / (threshold_ * scale));
    }
    rows.weights = weights;
    previous = fitted;
  }
}

}  // namespace foldwise::linear
