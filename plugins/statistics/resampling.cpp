#include "resampling.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/split_weights.hpp>

#include "moments.hpp"
#include "plans.hpp"
#include "test_set.hpp"

namespace foldwise::statistics {
namespace {

/// For each class, the derivative of the quantity with respect to the logarithm of that class's weight. For a mean loss
/// it is share * (class mean - overall mean). For a per-set score it is found by a finite difference.
std::vector<double> class_slopes(const Quantity& quantity, const Context& context) {
  const RowSubset tested(quantity.design().rows, quantity.tested_rows());
  const Rows rows = tested.view();
  std::vector<double> slopes(rows.class_count());
  if (quantity.has_row_losses()) {
    const std::vector<double> values = quantity.on_rows();
    const std::vector<double> parts = influences(rows, values, rows.mean(values));
    for (Index row = 0; row < rows.count(); ++row) slopes[rows.label(row)] += parts[row];
    return slopes;
  }
  constexpr double step = 1e-3;
  const std::vector<PredictionStore> models = quantity.predictions();
  const double score = quantity.score(rows, models, context);
  for (Index label = 0; label < rows.class_count(); ++label) {
    context.throw_if_cancelled();
    const std::vector<double> weights = class_weights(rows, label, 1 + step, 1);
    Rows reweighted = rows;
    reweighted.weights = weights;
    const double change = quantity.score(reweighted, models, context) - score;
    if (std::isfinite(change) && !quantity.is_negligible(change)) slopes[label] = change / step;
  }
  return slopes;
}

/// The variance of the quantity that is due to the sampling of the class shares, by the delta method. For a mean loss
/// over N unweighted, ungrouped rows it is the sum over the classes of share * (class mean - mean)^2 / N.
double class_share_variance(const Quantity& quantity, const Context& context) {
  const Design& design = quantity.design();
  // An AUC does not depend on the class shares, so it need not be evaluated again for each class.
  if (!design.splits[quantity.splits().front()].stratified || design.loss.has(can::auc)) return 0;
  if (design.rows.class_count() == 0) return 0;
  if (!quantity.has_row_losses() && !design.loss.has(can::weights)) {
    context.warn("a score that takes no weights has an interval that treats the class shares as known");
    return 0;
  }
  const std::vector<double> slopes = class_slopes(quantity, context);
  const std::vector<double> shares = design.rows.class_shares();
  std::vector<double> values(design.rows.count());
  for (Index row = 0; row < design.rows.count(); ++row) {
    values[row] = slopes[design.rows.label(row)] / shares[design.rows.label(row)];
  }
  return sum_of_squares(Clusters(design.rows).totals(influences(design.rows, values, 0)));
}

double test_to_training_ratio(const Quantity& quantity) {
  const Design& design = quantity.design();
  double tested = 0;
  double trained = 0;
  for (const Index split : quantity.splits()) {
    tested += count_of(design.splits[split].test);
    trained += static_cast<double>(distinct_training_count(design.splits[split], design.rows.count()));
  }
  return tested / trained;
}

Spread split_spread(const Quantity& quantity, double overlap, double further_variance) {
  const std::vector<double> values = weighed_split_values(quantity);
  const double splits = count_of(values);
  const auto distinct = static_cast<double>(distinct_split_count(quantity.design().splits));
  const double unit = quantity.unit();
  // Bessel's correction counts distinct splits only. A split that occurs twice adds no information.
  const double correction = distinct > 1 ? (splits - 1) * distinct / (splits * (distinct - 1)) : undefined;
  const double variance = (1 / distinct + overlap) * correction * sample_variance(in_units_of(unit, values)) +
                          further_variance / unit / unit;
  return {mean(values), unit * std::sqrt(variance), distinct - 1};
}

}  // namespace

std::vector<double> weighed_split_values(const Quantity& quantity) {
  std::vector<double> values = quantity.on_splits();
  const std::vector<double> weights = split_weights(quantity.design().rows, quantity.design().splits);
  if (weights.empty()) return values;
  const Rows splits{values, weights};
  const double centre = splits.mean(values);
  values = influences(splits, values, centre);
  for (double& value : values) value = centre + count_of(values) * value;
  return values;
}

Spread naive_spread(const Quantity& quantity, const Context& context) {
  if (quantity.splits().size() == 1) return test_set_spread(quantity, context);
  warn_if_forward_in_time(quantity.design(), context);
  return split_spread(quantity, 0, 0);
}

Spread corrected_spread(const Quantity& quantity, const Context& context) {
  if (quantity.splits().size() == 1) return test_set_spread(quantity, context);
  warn_if_forward_in_time(quantity.design(), context);
  if (is_bootstrap(quantity.design())) {
    context.warn("the corrected t was derived for splits without repeated rows; on a bootstrap it is a rough guide");
  }
  return split_spread(quantity, test_to_training_ratio(quantity), class_share_variance(quantity, context));
}

double rare_class_floor(const Quantity& quantity) {
  const Rows& rows = quantity.design().rows;
  if (quantity.has_row_losses() || rows.class_count() != 2) return 0;
  const TestedRows all(rows, first_indices(rows.count()));
  const double rarest = std::fmin(all.effective_count_of(0), all.effective_count_of(1));
  return std::max(0.0, 1 / rarest - 1.0 / 30);
}

}  // namespace foldwise::statistics
