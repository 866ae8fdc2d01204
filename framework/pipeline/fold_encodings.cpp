#include "pipeline/fold_encodings.hpp"

#include <algorithm>
#include <map>

#include "system/threads.hpp"

namespace foldwise {
namespace {

/// The place of `value` among `distinct`, to which it is added if it is new.
template <class Value>
std::int32_t place_among(std::vector<Value>& distinct, Value value) {
  const auto place = std::find(distinct.begin(), distinct.end(), value) - distinct.begin();
  if (place == std::ssize(distinct)) distinct.push_back(std::move(value));
  return static_cast<std::int32_t>(place);
}

std::vector<double> sorted_without_gaps(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::sort(values.begin(), values.end());
  return values;
}

/// The median of `all` without the values `removed`, or 0 if none is left. Both are sorted.
double median_without(std::span<const double> all, std::span<const double> removed) {
  const auto remaining = [&](std::size_t rank) {
    for (const double value : removed) rank += value <= all[rank] ? 1 : 0;
    return all[rank];
  };
  const std::size_t count = all.size() - removed.size();
  if (count == 0) return 0;
  return count % 2 == 1 ? remaining(count / 2) : (remaining(count / 2) + remaining(count / 2 - 1)) / 2;
}

}  // namespace

FoldEncodings::FoldEncodings(const Frame& all, std::span<const Split> splits)
    : split_count_(std::ssize(splits)), features_(all.width()) {
  parallel_for(all.width(), [&](Index feature) {
    Variants& variants = features_[feature];
    variants = all.feature(feature).categorical ? of_category(all, feature, splits) : of_numbers(all, feature, splits);
    if (variants.fills.size() + variants.one_hots.size() == 1) variants.by_split = std::vector<std::int32_t>();
  });
}

FoldEncodings::Variants FoldEncodings::of_numbers(const Frame& all, Index feature, std::span<const Split> splits) {
  if (!all.feature(feature).has_gaps) return {.fills = {0.0}};
  const std::vector<double> cells = all.cells.column(feature, all.rows);
  const std::vector<double> present = sorted_without_gaps(cells);
  Variants variants;
  for (const Split& split : splits) {
    const double median = median_without(present, sorted_without_gaps(gather<double>(cells, split.test)));
    variants.by_split.push_back(place_among(variants.fills, median));
  }
  return variants;
}

FoldEncodings::Variants FoldEncodings::of_category(const Frame& all, Index feature, std::span<const Split> splits) {
  const Indices counts = slot_counts(all, feature);
  Variants variants;
  std::map<Indices, std::int32_t> by_tested_slots;  // A cache, which leave-one-out misses once for each level.
  for (const Split& split : splits) {
    Indices slots;
    for (const Index position : split.test) slots.push_back(slot_of(all.cells.at(all.rows[position], feature)));
    const auto [entry, is_new] = by_tested_slots.try_emplace(std::move(slots));
    if (is_new) {
      Indices training = counts;
      for (const Index slot : entry->first) --training[slot];
      entry->second = place_among(variants.one_hots, learn_levels(training));
    }
    variants.by_split.push_back(entry->second);
  }
  return variants;
}

double FoldEncodings::fill(Index split, Index feature) const {
  const Variants& variants = features_[feature];
  return variants.fills.empty() ? 0 : variants.fills[variants.of(split)];
}

const Preprocessing::OneHot& FoldEncodings::one_hot(Index split, Index feature) const {
  return features_[feature].one_hots[features_[feature].of(split)];
}

Preprocessing FoldEncodings::unscaled(Index split) const {
  const std::size_t width = features_.size();
  Preprocessing learned{
      {}, std::vector(width, 0.0), std::vector(width, 1.0), std::vector<Preprocessing::OneHot>(width)};
  for (Index feature = 0; feature < std::ssize(features_); ++feature) {
    learned.fills.push_back(fill(split, feature));
    if (!one_hots(feature).empty()) learned.one_hots[feature] = one_hot(split, feature);
  }
  return learned;
}

std::vector<Indices> FoldEncodings::groups() const {
  std::map<Indices, Indices> by_variants;
  for (Index split = 0; split < split_count_; ++split) {
    Indices key;
    for (const Variants& variants : features_) {
      if (!variants.by_split.empty()) key.push_back(variants.of(split));
    }
    by_variants[key].push_back(split);
  }
  std::vector<Indices> all;
  all.reserve(by_variants.size());
  for (auto& entry : by_variants) all.push_back(std::move(entry.second));
  return all;
}

}  // namespace foldwise
