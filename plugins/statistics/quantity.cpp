#include "quantity.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/split_weights.hpp>

#include "moments.hpp"

namespace foldwise::statistics {

Quantity::Quantity(const Design& design, Outcomes first, Outcomes second)
    : design_(design), first_(first), second_(second) {
  for (Index split = 0; split < std::ssize(design.splits); ++split) {
    if (design.splits[split].auxiliary) continue;
    splits_.push_back(split);
    for (const Outcomes model : {first, second}) {
      if (!model.empty() && std::isfinite(model[split].error)) {
        magnitude_ = std::max(magnitude_, std::abs(model[split].error));
      }
    }
  }
  if (splits_.empty()) throw InvalidInput("there is no test set to judge by. Give one with --split or --test.");
}

Range Quantity::range() const {
  const Range own = design_.loss.range();
  return is_difference() ? Range{own.low - own.high, own.high - own.low} : own;
}

bool Quantity::is_share() const {
  return range().low == 0 && range().high == 1 && (!has_row_losses() || design_.loss.has(can::zero_one));
}

bool Quantity::is_negligible(double value) const { return std::abs(value) <= 1e-11 * magnitude_; }

double Quantity::unit() const { return std::isnormal(magnitude_) ? std::ldexp(1.0, std::ilogb(magnitude_)) : 1; }

Indices Quantity::tested_rows() const {
  Indices rows;
  for (const Index split : splits_) {
    const Indices& test = design_.splits[split].test;
    rows.insert(rows.end(), test.begin(), test.end());
  }
  return rows;
}

std::vector<double> Quantity::on_splits() const {
  std::vector<double> values;
  values.reserve(splits_.size());
  for (const Index split : splits_)
    values.push_back(first_[split].error - (is_difference() ? second_[split].error : 0));
  return values;
}

double Quantity::value() const {
  const std::vector<double> values = on_splits();
  return Rows{values, split_weights(design_.rows, design_.splits)}.mean(values);
}

std::vector<double> Quantity::on_rows() const {
  std::vector<double> values;
  for (const Index split : splits_) {
    const std::span<const double> losses = first_[split].losses;
    for (Index row = 0; row < std::ssize(losses); ++row) {
      values.push_back(losses[row] - (is_difference() ? second_[split].losses[row] : 0));
    }
  }
  return values;
}

std::vector<PredictionStore> Quantity::predictions() const {
  std::vector<PredictionStore> models(is_difference() ? 2 : 1);
  for (const Index split : splits_) {
    models[0].append(first_[split].predictions);
    if (is_difference()) models[1].append(second_[split].predictions);
  }
  return models;
}

double Quantity::score(const Rows& rows, std::span<const PredictionStore> models, const Context& context) const {
  const double first = design_.loss.error(rows, models[0].view(), context);
  return is_difference() ? first - design_.loss.error(rows, models[1].view(), context) : first;
}

double TestedRows::effective_count() const {
  const std::vector<double> weights = clusters_.totals(weights_of(rows()));
  return square(sum(weights)) / sum_of_squares(weights);
}

double TestedRows::effective_count_of(Index label) const {
  const std::vector<double> weights = clusters_.totals(class_weights(rows(), label, 1, 0));
  return square(sum(weights)) / sum_of_squares(weights);
}

}  // namespace foldwise::statistics
