#include "pipeline/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "pipeline/level_codes.hpp"
#include "pipeline/moments.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

using OneHot = Preprocessing::OneHot;

/// Of the values that are not missing; 0 if there are none.
double median(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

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

double indicator_variance(const OneHot& one_hot, const Indices& counts, double rows) {
  std::vector<double> shares(one_hot.width);
  for (std::size_t slot = 0; slot < counts.size(); ++slot) {
    if (one_hot.columns[slot] >= 0) shares[one_hot.columns[slot]] += static_cast<double>(counts[slot]) / rows;
  }
  double sum = 0;
  for (const double share : shares) sum += share * (1 - share);
  return sum;
}

/// What the indicators would have if every level had one.
double level_variance(const Indices& counts, double rows) {
  double sum = 1;
  for (const Index count : counts) sum -= std::pow(static_cast<double>(count) / rows, 2);
  return std::max(sum, 0.0);
}

void learn_category(const Indices& counts, Index feature, Intake intake, Preprocessing& steps) {
  const auto rows = static_cast<double>(std::accumulate(counts.begin(), counts.end(), Index{0}));
  if (intake.categories) {
    steps.codings.resize(steps.one_hots.size());
    steps.codings[feature] = learn_coding(counts, intake.gaps);
    steps.summed_variance += level_variance(counts, rows);
  } else {
    steps.one_hots[feature] = learn_levels(counts);
    steps.summed_variance += indicator_variance(steps.one_hots[feature], counts, rows);
  }
}

void learn_fills(const Data& data, std::span<const Index> rows, bool for_any_rows, Preprocessing& steps) {
  Indices imputed;
  for (Index column = 0; column < data.features.width(); ++column) {
    const Feature& feature = data.schema.features[column];
    if (!feature.categorical && (feature.has_gaps || for_any_rows)) imputed.push_back(column);
  }
  parallel_blocks(std::ssize(imputed), std::max<Index>(1, 100'000 / std::ssize(rows)), [&](Index first, Index end) {
    for (Index place = first; place < end; ++place)
      steps.fills[imputed[place]] = median(data.features.column(imputed[place], rows));
  });
}

/// Adds the variance of a scaled column to `summed_variance`, or makes its `divisor` infinite if it is constant.
void finish_scale(const Moments& moments, Index column, Scale scale, double& divisor, double& summed_variance) {
  if (moments.is_constant(column)) {
    // No model can learn from it, but another value in a new row would still swamp a distance or a kernel.
    divisor = infinity;
  } else if (const double variance = moments.variance(column); variance > 0) {
    summed_variance += scale == Scale::standard ? 1 : variance / (divisor * divisor);
  }
}

/// Gaps that stay NaN have no part in the scaling. A column of nothing else counts as the constant 0.
void scale_by_present_cells(std::vector<double> cells, Index feature, Scale scale, Preprocessing& steps) {
  std::erase_if(cells, [](double cell) { return std::isnan(cell); });
  if (cells.empty()) cells.push_back(0);
  const Moments moments({cells.data(), std::ssize(cells), 1}, first_indices(std::ssize(cells)), {cells.data(), 1});
  moments.scaling(scale, {&steps.offsets[feature], 1}, {&steps.scales[feature], 1});
  finish_scale(moments, 0, scale, steps.scales[feature], steps.summed_variance);
}

void encode_numbers(const double* raw, const double* fills, const Preprocessing& steps, Index count,
                    double* __restrict encoded) {
  const double* offsets = steps.offsets.data();
  const double* scales = steps.scales.data();
  for (Index feature = 0; feature < count; ++feature) {
    const double fill = fills[feature];
    encoded[feature] = ((std::isnan(raw[feature]) ? fill : raw[feature]) - offsets[feature]) / scales[feature];
  }
}

}  // namespace

Indices slot_counts(const Data& data, std::span<const Index> rows, Index feature) {
  Indices counts(data.schema.features[feature].levels.size() + 1);
  for (const Index row : rows) ++counts[slot_of(data.features.at(row, feature))];
  return counts;
}

Preprocessing learn_preprocessing(const Data& data, std::span<const Index> rows, Scale scale, bool for_any_rows,
                                  Intake intake) {
  const Index width = data.features.width();
  const std::vector<double> zeros(width);
  Preprocessing steps{zeros, zeros, std::vector<double>(width, 1), std::vector<OneHot>(width)};
  steps.keeps_gaps = intake.gaps;
  if (!intake.gaps) learn_fills(data, rows, for_any_rows, steps);
  std::optional<Moments> moments;
  if (!intake.unscaled) {
    moments.emplace(data.features.matrix(), rows, steps.fills).scaling(scale, steps.offsets, steps.scales);
  }
  for (Index column = 0; column < width; ++column) {
    const Feature& feature = data.schema.features[column];
    if (feature.categorical) {
      learn_category(slot_counts(data, rows, column), column, intake, steps);
    } else if (moments && intake.gaps && feature.has_gaps) {
      scale_by_present_cells(data.features.column(column, rows), column, scale, steps);
    } else if (moments) {
      finish_scale(*moments, column, scale, steps.scales[column], steps.summed_variance);
    }
  }
  return steps;
}

Encoder::Encoder(const std::vector<Feature>& features, Preprocessing preprocessing)
    : features_(features),
      preprocessing_(std::move(preprocessing)),
      fills_(preprocessing_.keeps_gaps ? std::vector(features.size(), undefined) : preprocessing_.fills) {
  const Preprocessing& steps = preprocessing_;
  columns_.reserve(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const char* name = features[index].name.c_str();
    all_numeric_ &= !features[index].categorical;
    if (!features[index].categorical) {
      const double scale = std::isinf(steps.scales[index]) ? 1 : steps.scales[index];
      columns_.push_back({sizeof(Column), name, FW_COLUMN_NUMERIC, steps.offsets[index], scale, name, 0});
    } else if (steps.codings.empty()) {
      describe_levels(features[index], steps.one_hots[index]);
    } else {
      columns_.push_back({sizeof(Column), name, FW_COLUMN_CATEGORY, 0, 1, name, steps.codings[index].count});
    }
  }
  column_pointers_.reserve(columns_.size());
  for (const Column& column : columns_) column_pointers_.push_back(&column);
}

bool Encoder::only_copies(const Data& data, std::span<const Index> training) const {
  const Preprocessing& steps = preprocessing_;
  for (Index index = 0; index < std::ssize(features_); ++index) {
    const Feature& feature = features_[index];
    const bool unchanged =
        feature.categorical
            ? !steps.codings.empty() && changes_nothing(steps.codings[index], slot_counts(data, training, index))
            : (steps.keeps_gaps || !feature.has_gaps) && steps.offsets[index] == 0 && steps.scales[index] == 1;
    if (!unchanged) return false;
  }
  return true;
}

void Encoder::describe_levels(const Feature& feature, const OneHot& one_hot) {
  std::vector<std::string_view> levels(one_hot.width, "(other)");
  for (std::size_t slot = 0; slot < one_hot.columns.size(); ++slot) {
    const Index column = one_hot.columns[slot];
    if (column >= 0 && column != one_hot.other)
      levels[column] = slot == 0 ? std::string_view("(missing)") : feature.levels[slot - 1];
  }
  for (const std::string_view level : levels) {
    const std::string& name =
        *level_names_.emplace_back(std::make_unique<std::string>(feature.name + '=' + std::string(level)));
    columns_.push_back({sizeof(Column), name.c_str(), FW_COLUMN_INDICATOR, 0, 1, feature.name.c_str(), 0});
  }
}

void Encoder::encode_mixed(const double* raw, double* encoded) const {
  const Preprocessing& steps = preprocessing_;
  for (std::size_t index = 0; index < features_.size(); ++index) {
    if (!features_[index].categorical) {
      *encoded++ = ((std::isnan(raw[index]) ? fills_[index] : raw[index]) - steps.offsets[index]) / steps.scales[index];
      continue;
    }
    const Index slot = slot_of(raw[index]);
    if (!steps.codings.empty()) {
      *encoded++ = code_of(steps.codings[index], slot);
      continue;
    }
    const OneHot& one_hot = steps.one_hots[index];
    const Index column = slot < std::ssize(one_hot.columns) ? one_hot.columns[slot] : one_hot.other;
    std::fill_n(encoded, one_hot.width, 0.0);
    if (column >= 0) encoded[column] = 1;
    encoded += one_hot.width;
  }
}

void Encoder::encode(const FeatureStore& features, std::span<const Index> rows, double* encoded) const {
  const Matrix& raw = features.matrix();
  parallel_blocks(std::ssize(rows), std::max<Index>(1, 200'000 / (width() + 1)), [&](Index first, Index end) {
    for (Index place = first; place < end; ++place) {
      if (all_numeric_) {
        encode_numbers(raw.row(rows[place]).data(), fills_.data(), preprocessing_, width(), encoded + place * width());
      } else {
        encode_mixed(raw.row(rows[place]).data(), encoded + place * width());
      }
    }
  });
}

}  // namespace foldwise
