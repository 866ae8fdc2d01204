#include "saved/input_watch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/for_each_cell.hpp"
#include "saved/feature_ranges.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr Index most_warned_columns = 20;
/// log(1e-5): a chance too small to be luck, even among many columns.
constexpr double log_of_unlikely = -11.5;

/// Chernoff's bound on the logarithm of the chance of `count` or more events in `rows`, each with that probability.
double log_chance_of(Index count, Index rows, double probability) {
  const double share = static_cast<double>(count) / static_cast<double>(rows);
  if (share <= probability) return 0;
  const double rest = count == rows ? 0 : (1 - share) * std::log((1 - share) / (1 - probability));
  return -static_cast<double>(rows) * (share * std::log(share / probability) + rest);
}

std::string row_text(Index row) { return with_thousands(std::to_string(row + 1)); }

std::string how_many(Index count, Index rows) {
  if (count < rows) return fmt::format("{} of {}", with_thousands(std::to_string(count)), counted(rows, "row"));
  return rows == 1 ? "the row" : "all " + counted(rows, "row");
}

/// Rounds 2^magnitude for a message: to a power of ten if it is near one, and otherwise to one significant digit.
std::string factor_text(double magnitude) {
  const double digits = std::min(magnitude * std::log10(2.0), 300.0);
  if (std::abs(digits - std::round(digits)) < 0.2) return readable_text(std::pow(10, std::round(digits)));
  return readable_text(std::round(std::pow(10, digits - std::floor(digits))) * std::pow(10, std::floor(digits)));
}

std::string training_values(const Expectation& expected) {
  // The numbers are a mean and a standard deviation only under Scale::standard, and the file does not name its scaling.
  if (expected.basis == Expectation::Basis::moments) {
    return fmt::format("about {}, give or take {}", readable_text(expected.range.mean),
                       readable_text(expected.deviation));
  }
  const FeatureRange& range = expected.range;
  return range.low == range.high ? "always " + short_text(range.low, 6)
                                 : fmt::format("{} to {}", short_text(range.low, 6), short_text(range.high, 6));
}

}  // namespace

void InputWatch::add(const FeatureStore& rows) {
  for (Index row = 0; row < rows.row_count(); ++row, ++rows_)
    for_each_cell(rows.matrix(), row, [this](Index feature, double value) { add(feature, value); });
}

inline void InputWatch::add(Index feature, double value) {
  Seen& seen = seen_[feature];
  if (std::isnan(value)) {
    ++seen.gaps;
    return;
  }
  const Expectation& expected = expectations_[feature];
  if (value > expected.near.high || value < expected.near.low) {
    ++seen.far;
    if (seen.highest.row < 0 || value > seen.highest.value) seen.highest = {rows_, value};
    if (seen.lowest.row < 0 || value < seen.lowest.value) seen.lowest = {rows_, value};
  }
  if (value == 0) return;
  ++seen.nonzero;
  seen.above_typical += static_cast<Index>(std::abs(value) > expected.typical_size);
  seen.magnitudes += magnitude_of(value);
  seen.sum += value;
  seen.last = {rows_, value};
  if (rows_ == 0) seen.first = value;
}

bool InputWatch::is_total(Index feature, Index row) const {
  const Seen& seen = seen_[feature];
  const double value = row == 0 ? seen.first : seen.last.row == row ? seen.last.value : 0;
  return seen.nonzero > 3 && is_plain_number(file_.schema.features[feature]) &&
         std::abs(seen.sum - 2 * value) < 1e-3 * std::abs(value);
}

/// In a column of small counts, one row may equal the sum of the others by chance. So that row's value must also be
/// far, or else most of the numeric columns must add up in the same row.
Index InputWatch::row_of_totals() const {
  if (rows_ <= 3) return -1;
  for (const Index row : {rows_ - 1, Index{0}}) {
    Index candidates = 0;
    Index totals = 0;
    for (Index feature = 0; feature < std::ssize(seen_); ++feature) {
      const Seen& seen = seen_[feature];
      if (seen.nonzero > 3 && is_plain_number(file_.schema.features[feature])) ++candidates;
      if (!is_total(feature, row)) continue;
      if (seen.highest.row == row || seen.lowest.row == row) return row;
      ++totals;
    }
    if (totals >= 2 && 2 * totals > candidates) return row;
  }
  return -1;
}

std::string InputWatch::odd_gaps(Index feature) const {
  const Index gaps = seen_[feature].gaps;
  const Feature& known = file_.schema.features[feature];
  if (gaps == 0 || (known.categorical && !known.has_gaps)) return {};
  if (!known.has_gaps) return fmt::format("is missing in {}, and never was in training", counted(gaps, "row"));
  const Expectation& expected = expectations_[feature];
  if (expected.basis != Expectation::Basis::range) {
    // The share of gaps is not known, and a category that is nearly always missing is common.
    return gaps == rows_ && rows_ >= 20 && !known.categorical ? "is missing in " + how_many(gaps, rows_) : "";
  }
  const double usual = expected.range.gap_share;
  const double cautious = usual + 2 * std::sqrt(usual * (1 - usual) / static_cast<double>(file_.record.rows));
  const bool has_lost_half = static_cast<double>(gaps) >= (1 + usual) / 2 * static_cast<double>(rows_);
  if (!has_lost_half || !(log_chance_of(gaps, rows_, cautious) < log_of_unlikely)) return {};
  return fmt::format("is missing in {}, but in only {}% of the training rows", how_many(gaps, rows_),
                     short_text(100 * usual, 2));
}

/// Detects a change of unit by comparing geometric means. A long tail does not sway them, and unlike the range they
/// also reveal values that are too small.
std::string InputWatch::odd_size(Index feature) const {
  const Seen& seen = seen_[feature];
  const FeatureRange& range = expectations_[feature].range;
  if (seen.nonzero < 3 || range.nonzero < 10) return {};
  const auto count = static_cast<double>(seen.nonzero);
  const double change = seen.magnitudes / count - range.magnitude;
  const double noise = range.magnitude_deviation * std::sqrt(1 / count + 1 / static_cast<double>(range.nonzero));
  const auto agreeing = static_cast<double>(change > 0 ? seen.above_typical : seen.nonzero - seen.above_typical);
  if (!(std::abs(change) > std::max(std::log2(20.0), 6 * noise)) || agreeing < 0.9 * count) return {};
  return fmt::format("has values about {} times {} than in training ({}), as if in another unit",
                     factor_text(std::abs(change)), change > 0 ? "larger" : "smaller",
                     training_values(expectations_[feature]));
}

/// Whether there are more far values than chance allows. If new and training rows come from one distribution, the
/// chance that the k most extreme of them are all new is that of drawing k new rows in succession.
///
/// With only moments, Chebyshev's inequality allows 1% of the values to be far. Testing against 5% leaves room for an
/// underestimated standard deviation.
bool InputWatch::has_many_far(Index feature) const {
  const Seen& seen = seen_[feature];
  const Index present = rows_ - seen.gaps;
  const Expectation& expected = expectations_[feature];
  if (expected.basis == Expectation::Basis::moments) return log_chance_of(seen.far, present, 0.05) < log_of_unlikely;
  const double trained = static_cast<double>(file_.record.rows) * (1 - expected.range.gap_share);
  double log_chance = 0;
  for (Index drawn = 0; drawn < seen.far && log_chance >= log_of_unlikely; ++drawn)
    log_chance -= std::log1p(trained / static_cast<double>(present - drawn));
  return log_chance < log_of_unlikely;
}

/// Whether a single value is too extreme even for the tail of the training rows. In a tail of index g, the extreme of r
/// times as many rows lies r^g times as far from the mean. The limit takes r = 10,000, or more if there are more new
/// rows than training rows. It is at least five times the distance of the training extreme, because tied extremes give
/// an index near 0.
bool InputWatch::is_wild(Index feature, double value) const {
  const Expectation& expected = expectations_[feature];
  const FeatureRange& range = expected.range;
  const double distance = std::abs(value - range.mean);
  if (expected.basis == Expectation::Basis::moments)
    return distance > 50 * std::sqrt(static_cast<double>(rows_)) * expected.deviation;
  if (range.low == range.high) return false;
  const double times = 1e4 * std::max(1.0, static_cast<double>(rows_) / static_cast<double>(file_.record.rows));
  const bool is_high = value > range.mean;
  const double reach = std::abs((is_high ? range.high : range.low) - range.mean);
  return distance > reach * std::max(std::pow(times, is_high ? range.high_tail : range.low_tail), 5.0);
}

std::string InputWatch::odd_values(Index feature, Index totals) const {
  const Seen& seen = seen_[feature];
  if (seen.far == 0 || (seen.far == 1 && seen.highest.row == totals)) return {};
  const double mean = expectations_[feature].range.mean;
  const Cell& farthest = seen.highest.value - mean > mean - seen.lowest.value ? seen.highest : seen.lowest;
  if (!has_many_far(feature) && !is_wild(feature, seen.highest.value) && !is_wild(feature, seen.lowest.value))
    return {};
  return fmt::format("is far outside its training values ({}) in {}, such as {} in row {}",
                     training_values(expectations_[feature]), counted(seen.far, "row"), short_text(farthest.value, 6),
                     row_text(farthest.row));
}

void InputWatch::report(std::vector<std::string>& warnings) const {
  const Index totals = row_of_totals();
  if (totals >= 0) {
    warnings.push_back(fmt::format(
        "Row {} holds the sums of the other rows. If it is a row of totals, remove it or ignore its prediction.",
        row_text(totals)));
  }
  Index odd_columns = 0;
  for (Index feature = 0; feature < std::ssize(seen_); ++feature) {
    const std::string gaps = odd_gaps(feature);
    std::string values = odd_size(feature);
    if (values.empty()) values = odd_values(feature, totals);
    if ((gaps.empty() && values.empty()) || ++odd_columns > most_warned_columns) continue;
    warnings.push_back(fmt::format("Column {} {}{}{}. Check it before you rely on those predictions.",
                                   in_quotes(file_.schema.features[feature].name), gaps,
                                   gaps.empty() || values.empty() ? "" : "; it also ", values));
  }
  if (odd_columns > most_warned_columns) {
    warnings.push_back(fmt::format("The input is unlike the training rows in {} too.",
                                   counted(odd_columns - most_warned_columns, "further column")));
  }
}

}  // namespace foldwise
