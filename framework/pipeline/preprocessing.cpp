#include "pipeline/preprocessing.hpp"

#include <algorithm>
#include <numeric>

#include "pipeline/level_codes.hpp"
#include "pipeline/moments.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

using OneHot = Preprocessing::OneHot;

/// The median of the values that are not missing; 0 if there are none.
double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

double indicator_variance(const OneHot& one_hot, const Indices& counts, double rows) {
  std::vector<double> shares(one_hot.width);
  for (std::size_t slot = 0; slot < counts.size(); ++slot) {
    if (one_hot.columns[slot] >= 0) shares[one_hot.columns[slot]] += static_cast<double>(counts[slot]) / rows;
  }
  double sum = 0;
  for (const double share : shares) sum += share * (1 - share);
  return sum;
}

/// The summed variance of the indicators if every level had one: 1 - sum p^2.
double level_variance(const Indices& counts, double rows) {
  double sum = 1;
  for (const Index count : counts) sum -= std::pow(static_cast<double>(count) / rows, 2);
  return std::max(sum, 0.0);
}

void learn_category(const Indices& counts, Index feature, Intake intake, Preprocessing& learned) {
  const auto rows = static_cast<double>(std::accumulate(counts.begin(), counts.end(), Index{0}));
  if (intake.categories) {
    learned.codings.resize(learned.one_hots.size());
    learned.codings[feature] = learn_coding(counts, intake);
    learned.summed_variance += level_variance(counts, rows);
  } else {
    learned.one_hots[feature] = learn_levels(counts);
    learned.summed_variance += indicator_variance(learned.one_hots[feature], counts, rows);
  }
}

/// Removes from `features` those that are 0 in over half the rows of a sparse frame. Their median is 0.
void drop_mostly_zero(const Frame& frame, Indices& features) {
  Indices stored(frame.cells.width());
  for (const Index row : frame.rows) {
    for (const Index feature : frame.cells.matrix().entries(row).columns) ++stored[feature];
  }
  std::erase_if(features, [&](Index feature) { return 2 * stored[feature] < frame.row_count(); });
}

void learn_fills(const Frame& frame, bool for_new_rows, Preprocessing& learned) {
  Indices imputed;
  for (Index column = 0; column < frame.width(); ++column) {
    const Feature& feature = frame.feature(column);
    if (!feature.categorical && (feature.has_gaps || for_new_rows)) imputed.push_back(column);
  }
  if (frame.cells.is_sparse() && !imputed.empty()) drop_mostly_zero(frame, imputed);
  parallel_blocks(std::ssize(imputed), std::max<Index>(1, 100'000 / frame.row_count()), [&](Index first, Index end) {
    for (Index place = first; place < end; ++place)
      learned.fills[imputed[place]] = median(frame.cells.column(imputed[place], frame.rows));
  });
}

/// Finds the offset and the scale of one feature from `column` of the moments, and adds to the summed variance.
void learn_scale(const Moments& moments, Index column, Index feature, Scale scale, Preprocessing& learned) {
  double& divisor = learned.scales[feature];
  std::tie(learned.offsets[feature], divisor) = moments.scaling(scale, column);
  if (moments.is_constant(column)) {
    // No model can learn from a constant, but another value in a new row could still swamp a distance or a kernel. An
    // infinite scale makes every value 0.
    divisor = infinity;
  } else if (const double variance = moments.variance(column); variance > 0) {
    learned.summed_variance += scale == Scale::standard ? 1 : variance / (divisor * divisor);
  }
}

/// The moments of a column without its gaps, for a model that keeps them. A column of only gaps is the constant 0.
Moments moments_of_present(std::vector<double> cells) {
  std::erase_if(cells, [](double cell) { return std::isnan(cell); });
  if (cells.empty()) cells.push_back(0);
  return {{cells.data(), std::ssize(cells), 1}, first_indices(std::ssize(cells)), {cells.data(), 1}};
}

}  // namespace

OneHot learn_levels(const Indices& counts) {
  Indices seen;
  for (Index slot = 0; slot < std::ssize(counts); ++slot) {
    if (counts[slot] > 0) seen.push_back(slot);
  }
  OneHot one_hot;
  if (std::ssize(seen) > most_levels) {
    std::stable_sort(seen.begin(), seen.end(), [&](Index a, Index b) { return counts[a] > counts[b]; });
    seen.resize(most_levels);
    std::sort(seen.begin(), seen.end());
    one_hot.other = most_levels;
  }
  // One column tells two levels apart, and one level needs none.
  if (seen.size() <= 2) seen.erase(seen.begin());
  one_hot.columns.assign(counts.size(), one_hot.other);
  for (const Index slot : seen) one_hot.columns[slot] = one_hot.width++;
  if (one_hot.other >= 0) ++one_hot.width;
  return one_hot;
}

Indices slot_counts(const Frame& frame, Index feature) {
  Indices counts(frame.feature(feature).levels.size() + 1);
  for (const Index row : frame.rows) ++counts[slot_of(frame.cells.at(row, feature))];
  return counts;
}

Preprocessing learn_preprocessing(const Frame& training, Scale scale, bool for_new_rows, Intake intake) {
  const Index width = training.width();
  const std::vector<double> zeros(width);
  Preprocessing learned{zeros, zeros, std::vector<double>(width, 1), std::vector<OneHot>(width)};
  learned.keeps_gaps = intake.gaps;
  if (!intake.gaps) learn_fills(training, for_new_rows, learned);
  std::optional<Moments> moments;
  if (!intake.unscaled) moments.emplace(training.cells.matrix(), training.rows, learned.fills);
  for (Index column = 0; column < width; ++column) {
    const Feature& feature = training.feature(column);
    const Scale own_scale = feature.scaled || feature.indicator ? Scale::none : scale;
    if (feature.categorical) {
      learn_category(slot_counts(training, column), column, intake, learned);
    } else if (!moments) {
      // The model takes unscaled numbers, so this only undoes any scaling that a step declared for the feature.
      learned.offsets[column] = (0 - feature.offset) / feature.scale;
      learned.scales[column] = 1 / feature.scale;
    } else if (intake.gaps && feature.has_gaps) {
      learn_scale(moments_of_present(training.cells.column(column, training.rows)), 0, column, own_scale, learned);
    } else {
      learn_scale(*moments, column, column, own_scale, learned);
    }
  }
  return learned;
}

}  // namespace foldwise
