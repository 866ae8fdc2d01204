#include "bins.hpp"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <foldwise/random.hpp>
#include <numeric>

namespace foldwise::trees {
namespace {

constexpr Index most_value_bins = byte_bins - 1;
/// Quantiles are estimated from this many rows, which is some 250 for each bin.
constexpr Index most_sampled_rows = 65'536;
/// The columns that are surveyed together share a cache line of the row-major matrix.
constexpr Index surveyed_together = 8;

/// A number from `low` up to but excluding `high`, even if they are neighbours among the doubles.
double halfway(double low, double high) {
  const double middle = std::midpoint(low, high);
  return middle < high ? middle : low;
}

/// Inserts `cell` into the sorted, distinct `values`. It stops once there are too many for each to have its own bin.
void note_value(std::vector<double>& values, double cell) {
  if (std::isnan(cell) || std::ssize(values) > most_value_bins) return;
  const Index position = values.empty() ? 0 : count_below<double>(values, cell);
  if (position == std::ssize(values) || values[position] != cell) values.insert(values.begin() + position, cell);
}

/// One row from each of `most_sampled_rows` equal stretches, or all the rows if they are fewer. The draws do not use
/// the study's seed, so that a single tree does not depend on it.
std::vector<double> sorted_sample(const TrainingSet& training, Index column) {
  const Index rows = training.features.rows;
  const Index count = std::min(rows, most_sampled_rows);
  Random random(0);
  std::vector<double> sample;
  sample.reserve(count);
  for (Index stretch = 0; stretch < count; ++stretch) {
    const Index first = stretch * rows / count;
    const Index length = (stretch + 1) * rows / count - first;
    const double cell = training.row(length > 1 ? first + random.below(length) : first)[column];
    if (!std::isnan(cell)) sample.push_back(cell);
  }
  boost::sort::pdqsort(sample.begin(), sample.end());
  return sample;
}

struct Run {
  double value = 0;
  double rows = 0;
};

std::vector<Run> runs_of(std::span<const double> sorted) {
  std::vector<Run> runs;
  for (const double value : sorted) {
    if (runs.empty() || runs.back().value != value) runs.push_back({value});
    ++runs.back().rows;
  }
  return runs;
}

/// A common value, such as the 0 of a sparse column, takes only one bin however many rows have it. Capping its row
/// count at one bin's share lets the other values spread over all the other bins. Returns the capped total.
double cap_common_values(std::span<Run> runs, double rows) {
  for (double before = infinity; rows < 0.99 * before;) {
    const double share = std::max(rows / most_value_bins, 1.0);
    before = std::exchange(rows, 0);
    for (Run& run : runs) rows += run.rows = std::min(run.rows, share);
  }
  return rows;
}

std::vector<double> quantile_tops(std::span<const double> sorted) {
  std::vector<Run> runs = runs_of(sorted);
  double unbinned = cap_common_values(runs, static_cast<double>(sorted.size()));
  std::vector<double> tops;
  double filled = 0;
  for (Index run = 0; run + 1 < std::ssize(runs) && std::ssize(tops) + 1 < most_value_bins; ++run) {
    filled += runs[run].rows;
    const double share = unbinned / static_cast<double>(most_value_bins - std::ssize(tops));
    if (filled + runs[run + 1].rows / 2 < share) continue;
    tops.push_back(halfway(runs[run].value, runs[run + 1].value));
    unbinned -= std::exchange(filled, 0);
  }
  tops.push_back(infinity);
  return tops;
}

/// Two levels can be parted in only one way, so they are treated as the numbers 0 and 1, which is faster.
bool needs_level_bins(const Column& column) { return column.kind == FW_COLUMN_CATEGORY && column.level_count > 2; }

void find_neighbouring_bins(const TrainingSet& training, Index first_column, std::span<ColumnBins> found) {
  const Index rows = training.features.rows;
  Indices numeric;
  for (Index at = 0; at < std::ssize(found); ++at) {
    const Column& column = *training.columns[first_column + at];
    if (needs_level_bins(column)) {
      found[at] = {.kind = ColumnBins::Kind::levels, .count = column.level_count + 1};
    } else {
      numeric.push_back(at);
    }
  }
  if (rows <= most_value_bins) {
    // Sorting so few cells is quicker than finding each one's place among those before it.
    for (const Index at : numeric) {
      std::vector<double>& tops = found[at].tops;
      tops = sorted_sample(training, first_column + at);
      tops.erase(std::unique(tops.begin(), tops.end()), tops.end());
      found[at].count = std::ssize(tops) + 1;
    }
    return;
  }
  const auto has_many_values = [&](Index at) { return std::ssize(found[at].tops) > most_value_bins; };
  for (Index row = 0; row < rows && !std::all_of(numeric.begin(), numeric.end(), has_many_values); ++row) {
    for (const Index at : numeric) note_value(found[at].tops, training.row(row)[first_column + at]);
  }
  for (const Index at : numeric) {
    if (has_many_values(at))
      found[at] = {.kind = ColumnBins::Kind::quantiles,
                   .tops = quantile_tops(sorted_sample(training, first_column + at))};
    found[at].count = std::ssize(found[at].tops) + 1;
  }
}

}  // namespace

void ColumnBins::find(std::span<const double> cells, std::span<Bin> bins) const {
  const Index cell_count = std::ssize(cells);
  if (is_category() || tops.empty()) {
    for (Index at = 0; at < cell_count; ++at)
      bins[at] = std::isnan(cells[at]) ? gap_bin : static_cast<Bin>(cells[at]) + 1;
    return;
  }
  // All the cells' binary searches advance in lockstep, so that their memory accesses overlap. No cell is above the
  // last top. NaN compares false with every top, so a gap stays in bin 0.
  std::fill_n(bins.begin(), cell_count, 0);
  for (Bin size = tops.size(); size > 1; size -= size / 2) {
    const Bin half = size / 2;
    const double* const middles = &tops[half - 1];
    for (Index at = 0; at < cell_count; ++at) bins[at] += half * static_cast<Bin>(middles[bins[at]] < cells[at]);
  }
  for (Index at = 0; at < cell_count; ++at) bins[at] += std::isnan(cells[at]) ? 0 : 1;
}

Threshold ColumnBins::threshold_between(Bin left, Bin right) const {
  if (left == gap_bin) return {gap_bin, -infinity};
  if (right == count) return {right - 1, infinity};
  if (kind == Kind::quantiles) {
    const Bin middle = (left + right - 1) / 2;
    return {middle, tops[middle - 1]};
  }
  const double value = halfway(tops[left - 1], tops[right - 1]);
  const auto first_above = std::upper_bound(tops.begin() + left, tops.begin() + right - 1, value);
  return {static_cast<Bin>(first_above - tops.begin()), value};
}

std::vector<ColumnBins> find_bins(const TrainingSet& training, const Context& context) {
  const Index columns = training.features.columns;
  std::vector<ColumnBins> bins(columns);
  context.parallel_for((columns + surveyed_together - 1) / surveyed_together, [&](Index group) {
    context.throw_if_cancelled();
    const Index first = group * surveyed_together;
    find_neighbouring_bins(training, first,
                           std::span(bins).subspan(first, std::min(surveyed_together, columns - first)));
  });
  return bins;
}

}  // namespace foldwise::trees
