#include "bates.hpp"

#include <algorithm>
#include <cmath>

#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/spread.hpp"

namespace foldwise::estimators {
namespace {

using namespace statistics;

constexpr const char* bates_name = "the estimator bates";
constexpr Index usual_runs = 25;
constexpr Index most_folds = 20;

struct HeldOut {
  Indices rows;
  std::vector<double> losses;

  void add(std::span<const Index> more_rows, std::span<const double> more_losses) {
    rows.insert(rows.end(), more_rows.begin(), more_rows.end());
    losses.insert(losses.end(), more_losses.begin(), more_losses.end());
  }
};

struct Summary {
  double count;  ///< Of rows, or of groups.
  double weight;
  double mean;
  double variance_of_mean;
};

Summary summarize(const Rows& all, std::span<const Index> positions, std::span<const double> losses) {
  const TestedRows tested(all, positions);
  const double centre = tested.rows().mean(losses);
  return {static_cast<double>(tested.clusters().count()), sum(weights_of(tested.rows())), centre,
          tested.clusters().variance(influences(tested.rows(), losses, centre))};
}

/// For each of the K folds from `first_fold` on, the losses of the cross-validation over the other folds.
std::vector<HeldOut> inner_losses(const Design& design, Outcomes outcomes, Index first_fold, Index folds,
                                  Index first_pair) {
  std::vector<HeldOut> inner(folds);
  Index pair = first_pair;
  for (Index j = 0; j < folds; ++j) {
    const Indices& first = design.splits[first_fold + j].test;
    for (Index k = j + 1; k < folds; ++k) {
      const std::span<const double> losses = outcomes[pair++].losses;
      inner[k].add(first, losses.first(first.size()));
      inner[j].add(design.splits[first_fold + k].test, losses.subspan(first.size()));
    }
  }
  return inner;
}

double pooled_mean(const std::vector<Summary>& parts) {
  double total = 0;
  double weight = 0;
  for (const Summary& part : parts) {
    total += part.weight * part.mean;
    weight += part.weight;
  }
  return total / weight;
}

/// The sample variance of all the parts' losses together, from the variances within them and between them.
double pooled_variance(const std::vector<Summary>& parts) {
  const double centre = pooled_mean(parts);
  double squares = 0;
  double count = 0;
  for (const Summary& part : parts) {
    squares += part.count * ((part.count - 1) * part.variance_of_mean + square(part.mean - centre));
    count += part.count;
  }
  return squares / (count - 1);
}

/// The bias-corrected estimate and its standard error, from one inner and one outer summary for each outer fold. The
/// variance is kept between 1 and K times that of independent losses. `units` is the number of rows, or of groups.
Spread nested_spread(const std::vector<Summary>& inner, const std::vector<Summary>& outer, double folds, double units) {
  double squared_error = 0;
  for (Index fold = 0; fold < std::ssize(inner); ++fold) {
    squared_error += square(inner[fold].mean - outer[fold].mean) - outer[fold].variance_of_mean;
  }
  squared_error *= (folds - 1) / folds / count_of(inner);
  const double if_independent = pooled_variance(inner) / units;
  const double bias = (1 + (folds - 2) / folds) * (pooled_mean(inner) - pooled_mean(outer));
  return {pooled_mean(inner) - bias, std::sqrt(std::clamp(squared_error, if_independent, folds * if_independent))};
}

}  // namespace

Splits Bates::plan(const Design& design, const Context& context) const {
  require_row_losses(design, bates_name, "corrected-t");
  Splits splits(design.splits.begin(), design.splits.end());
  Index folds = design.splits_given ? fold_count(design) : 0;
  if (folds < 3 || folds > most_folds) {
    folds = 5;
    splits = draw_instead(design, {bates_name, "runs of 3 to 20 folds", "kfold:k=5:repeats=25:stratify=no"}, context);
  }
  if (Clusters(design.rows).count() < 2 * folds) {
    throw InvalidInput(std::string(bates_name) + " needs two rows, or groups, in every fold. Use corrected-t.");
  }
  const Index runs = std::ssize(splits) / folds;
  if (runs < usual_runs) context.warn("bates is noisy on fewer than 25 runs of folds; raise repeats");
  for (Index run = 0; run < runs; ++run) {
    for (Index j = run * folds; j < (run + 1) * folds; ++j) {
      for (Index k = j + 1; k < (run + 1) * folds; ++k) {
        Split pair{.test = splits[j].test, .tag = run, .auxiliary = true};
        pair.test.insert(pair.test.end(), splits[k].test.begin(), splits[k].test.end());
        splits.push_back(std::move(pair));
      }
    }
  }
  return splits;
}

Estimate Bates::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  require_row_losses(design, bates_name, "corrected-t");
  const Quantity error(design, outcomes);
  const Index outer_count = std::ssize(error.splits());
  // Each run has K folds and K (K - 1) / 2 pairs.
  const Index folds = 2 * (std::ssize(design.splits) - outer_count) / outer_count + 1;
  if (folds < 3) throw InvalidInput(std::string(bates_name) + " needs the splits of its own plan");
  std::vector<Summary> inner;
  std::vector<Summary> outer;
  for (Index first = 0; first < outer_count; first += folds) {
    context.throw_if_cancelled();
    for (const HeldOut& held : inner_losses(design, outcomes, first, folds, outer_count + first * (folds - 1) / 2)) {
      const Index fold = std::ssize(outer);
      inner.push_back(summarize(design.rows, held.rows, held.losses));
      outer.push_back(summarize(design.rows, design.splits[fold].test, outcomes[fold].losses));
    }
  }
  const Clusters units(design.rows);
  Spread spread = nested_spread(inner, outer, static_cast<double>(folds), static_cast<double>(units.count()));
  spread.value = std::clamp(spread.value, error.range().low, error.range().high);
  spread.degrees = units.degrees();
  return to_estimate(spread, error, Estimand::fitted_risk, context);
}

}  // namespace foldwise::estimators
