#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "options/messages.hpp"
#include "pipeline/outputs.hpp"
#include "registry/handles.hpp"
#include "registry/ranges.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

PredictionStore predictions_for(const Instance& loss, const Specimen& specimen) {
  PredictionStore predictions = specimen.predictions(first_indices(specimen.rows().count()), 1);
  if (specimen.class_count > 0) return predictions;
  for (double& value : predictions.values) value = moved_into(loss.guarded_loss()->domain().predictions, value);
  return predictions;
}

/// Bypasses GuardedLoss, which would reject an out-of-range value in every check, and not only in `range`.
std::vector<double> evaluate(const Subject& subject, const Instance& loss, const Specimen& specimen,
                             const Context& context) {
  const Rows rows = specimen.rows();
  PredictionStore predictions = predictions_for(loss, specimen);
  if (!subject.component.has(can::scores)) predictions.scores.clear();
  if (!subject.component.has(can::probabilities)) predictions.probabilities.clear();
  PredictionStore lent = predictions;
  std::vector<double> values(subject.component.has(can::per_set) ? 1 : rows.count(), undefined);
  loss.guarded_loss()->unguarded().evaluate(rows, lent.view(), values, context);
  expect(lent.values == predictions.values && lent.scores == predictions.scores &&
             lent.probabilities == predictions.probabilities,
         "it wrote to the predictions");
  return values;
}

/// The chance that a positive row scores above a negative one, by counting the pairs.
double area_under_curve(const Rows& rows, const Predictions& predictions) {
  double wins = 0;
  double pairs = 0;
  for (Index positive = 0; positive < rows.count(); ++positive) {
    for (Index negative = 0; negative < rows.count(); ++negative) {
      if (rows.label(positive) != 1 || rows.label(negative) != 0) continue;
      const double lead = predictions.scores[positive] - predictions.scores[negative];
      wins += lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
      ++pairs;
    }
  }
  return wins / pairs;
}

/// What `evaluate` must give for a loss that declares which loss it is.
std::vector<double> declared_values(const Component& loss, const Rows& rows, const Predictions& predictions) {
  if (loss.has(can::auc)) return {area_under_curve(rows, predictions)};
  std::vector<double> values;
  for (Index row = 0; row < rows.count(); ++row) {
    const double miss = predictions.values[row] - rows.targets[row];
    const bool counts = (miss == 0) == loss.has(can::higher_is_better);
    values.push_back(loss.has(can::squared) ? miss * miss : counts ? 1 : 0);
  }
  return values;
}

/// The host picks exact intervals and tests by these declarations, so a false one would silently give wrong results.
void check_formula(const Subject& subject) {
  const Component& loss = subject.component;
  const int declared = std::popcount(loss.description().capabilities & (can::zero_one | can::squared | can::auc));
  if (declared == 0) throw Skip{"it declares none of zero_one, squared and auc"};
  expect(declared == 1, "it declares more than one of zero_one, squared and auc");
  for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
    if (loss.has(can::auc) && specimen.class_count != 2) return;
    const PredictionStore predictions = predictions_for(instance, specimen);
    expect(disagreement(evaluate(subject, instance, specimen, Call(subject.services)),
                        declared_values(loss, specimen.rows(), predictions.view())) < 1e-9,
           "its values are not those of the loss that it declares itself to be; take that capability away");
  });
}

/// The constant that minimizes an objective, by bisection on the sum of its derivatives.
double best_constant(const LossObjective& objective, std::span<const double> targets) {
  using Family = LossObjective::Family;
  const auto pull = [&](double residual) {
    if (objective.family == Family::quantile) return objective.parameter - (residual > 0 ? 0 : 1);
    return objective.family == Family::huber ? std::clamp(residual, -objective.parameter, objective.parameter)
                                             : residual;
  };
  auto [low, high] = std::ranges::minmax(targets);
  for (int step = 0; step < 100; ++step) {
    const double middle = std::midpoint(low, high);
    double sum = 0;
    for (const double target : targets) sum += pull(target - middle);
    (sum > 0 ? low : high) = middle;
  }
  return high;
}

void expect_sound_parameter(const LossObjective& objective) {
  expect(objective.family != LossObjective::Family::quantile || (objective.parameter > 0 && objective.parameter < 1),
         fmt::format("it names the quantile {}, which is not between 0 and 1", objective.parameter));
  expect(objective.family != LossObjective::Family::huber || objective.parameter > 0,
         fmt::format("it names Huber's loss with the threshold {}, which is not above 0", objective.parameter));
}

/// Models fit to the declared objective, so it must agree with the loss: the constant that minimizes the objective must
/// not be beaten under the loss by another constant.
void check_objective(const Subject& subject) {
  if (!subject.component.offers(FW_LOSS_OBJECTIVE)) throw Skip{"it names no objective"};
  for_each_case(subject, [&](const Instance& instance, Specimen& specimen) {
    const LossHandle& loss = instance.guarded_loss()->unguarded();
    const LossDomain& domain = instance.guarded_loss()->domain();
    if (specimen.class_count > 0 || loss.objective().family == LossObjective::Family::none) return;
    expect_sound_parameter(loss.objective());
    // Skewed targets keep the mean, the median and Huber's estimate apart.
    for (double& target : specimen.targets) {
      if (specimen.made_up) target = moved_into(domain.targets, std::exp(target));
    }
    const auto error_of = [&](double constant) {
      const std::vector<double> values(specimen.targets.size(), moved_into(domain.predictions, constant));
      const double error = loss.error(specimen.rows(), {0, values}, Call(subject.services));
      return loss.has(can::higher_is_better) ? -error : error;
    };
    const double best = best_constant(loss.objective(), specimen.targets);
    const double least = error_of(best);
    for (const double other : specimen.targets) {
      expect(!(error_of(other) < least - 1e-9 * std::max(1.0, std::abs(least))),
             fmt::format("its objective would predict {:.4g} for every row, but the loss itself prefers {:.4g}", best,
                         other));
    }
  });
}

void check_range(const Subject& subject) {
  bool any_is_defined = false;
  for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
    const Range range = as_loss(loss).range();
    const std::string advice =
        specimen.made_up && specimen.class_count == 0 && !subject.component.offers(FW_LOSS_DOMAIN)
            ? compose("; if it is not meant for negative numbers, declare its domain, or pass [data FILE]")
            : "";
    for (const double value : evaluate(subject, loss, specimen, Call(subject.services))) {
      if (std::isnan(value) && subject.component.has(can::per_set)) continue;
      any_is_defined = true;
      expect(!std::isnan(value) && !is_beyond_rounding(range, value),
             fmt::format("it gave {}, outside its range of {} to {}{}", value, range.low, range.high, advice));
    }
  });
  if (!any_is_defined) throw Skip{compose("its score is undefined on these rows; pass others with [data FILE]")};
}

}  // namespace

CheckSuite loss_suite() {
  const auto unit_weights = [](const Subject& subject) {
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      const std::vector<double> without = evaluate(subject, loss, specimen, Call(subject.services));
      specimen.weights.assign(specimen.targets.size(), 1);
      expect(disagreement(without, evaluate(subject, loss, specimen, Call(subject.services))) < 1e-9,
             "weights of 1 changed its value");
    });
  };
  const auto rule = [](const Subject& subject) {
    if (!subject.component.offers(FW_LOSS_RULE)) throw Skip{"it has no decision rule"};
    for_each_case(subject, [&](const Instance& loss, Specimen& specimen) {
      PredictionStore predictions = specimen.predictions(first_indices(specimen.rows().count()), 1);
      if (specimen.class_count > 0)
        apply_rule(as_loss(loss), {specimen.rows().class_names, specimen.rows().class_shares()}, predictions,
                   Call(subject.services));
    });
  };
  return {evaluate,
          {{"range", check_range},
           {"unit-weights", unit_weights},
           {"decision-rule", rule},
           {"formula", check_formula},
           {"objective", check_objective},
           side_column_check(evaluate)}};
}

}  // namespace foldwise
