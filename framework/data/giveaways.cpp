#include "data/giveaways.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "data/exact_sum.hpp"
#include "options/messages.hpp"
#include "system/threads.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool holds_numbers(const Feature& feature) { return !feature.categorical && feature.content != Content::text; }

/// The features to examine. For a sparse store they are the 1,000 with the most entries in the sample, since one that
/// is nearly always 0 cannot predict the target.
Indices suspects_in(const Data& data, const Indices& sample) {
  Indices features = first_indices(data.feature_count());
  if (!data.features.is_sparse()) return features;
  Indices counts(data.feature_count());
  for (const Index row : sample) {
    for (const Index feature : data.features.matrix().entries(row).columns) ++counts[feature];
  }
  std::erase_if(features, [&](Index feature) { return counts[feature] < 5; });
  std::ranges::stable_sort(features, std::greater(), [&](Index feature) { return counts[feature]; });
  features.resize(std::min<std::size_t>(features.size(), 1000));
  std::ranges::sort(features);
  return features;
}

/// The sum of squared changes in the target from each row to the next; for classes, the number of changes.
double roughness(const Data& data, std::span<const Index> rows) {
  double sum = 0;
  for (std::size_t place = 1; place < rows.size(); ++place) {
    const double step = data.targets[rows[place]] - data.targets[rows[place - 1]];
    sum += data.class_count() == 0 ? step * step : step != 0 ? 1 : 0;
  }
  return sum;
}

/// The features that alone predict the target. Sorting the rows by such a feature makes the target smooth, whatever the
/// form of the relation, so its roughness falls far below that of the shuffled sample.
/// `cell(row, feature)` gives their values.
template <class Cell>
Indices telltale_features(const Data& data, const Indices& sample, Indices features, const Cell& cell) {
  const double shuffled = roughness(data, sample);
  if (sample.size() < 30 || (data.class_count() > 0 && shuffled < static_cast<double>(8 * data.class_count())))
    return {};
  const double limit =
      data.class_count() == 0 ? 0.005 * shuffled : 0.02 * shuffled + static_cast<double>(data.class_count());

  std::vector<char> tells(features.empty() ? 0 : 1 + std::ranges::max(features));
  parallel_blocks(std::ssize(features), 16, [&](Index first, Index end) {
    std::vector<std::pair<double, Index>> keys(sample.size());
    Indices sorted(sample.size());
    for (const Index feature : std::span(features).subspan(first, end - first)) {
      for (Index place = 0; place < std::ssize(sample); ++place) {
        const double value = cell(sample[place], feature);
        keys[place] = {std::isnan(value) ? infinity : value, place};
      }
      std::sort(keys.begin(), keys.end());
      std::transform(keys.begin(), keys.end(), sorted.begin(), [&](const auto& key) { return sample[key.second]; });
      tells[feature] = roughness(data, sorted) < limit ? 1 : 0;
    }
  });
  std::erase_if(features, [&](Index feature) { return tells[feature] == 0; });
  return features;
}

/// The numeric features of which the target is a linear function, after `transform` is applied to both. A feature that
/// is then not finite in some row is skipped.
Indices terms_of_target(const Data& data, const Indices& sample, const Indices& suspects, double (*transform)(double)) {
  const auto transformed = [&](std::vector<double> values) {
    std::transform(values.begin(), values.end(), values.begin(), transform);
    const bool is_finite = std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
    return is_finite ? values : std::vector<double>();
  };
  std::vector<double> targets = transformed(gather<double>(data.targets, sample));
  if (targets.empty()) return {};
  Indices features;
  std::vector<std::vector<double>> columns;
  for (const Index feature : suspects) {
    if (!holds_numbers(data.schema.features[feature])) continue;
    std::vector<double> column = transformed(data.features.column(feature, sample));
    if (column.empty()) continue;
    features.push_back(feature);
    columns.push_back(std::move(column));
  }
  return gather<Index>(features, terms_of_exact_sum(std::move(targets), std::move(columns)));
}

/// Drops the rows with gaps, since a gap in one term would hide a sum. A feature's gaps are ignored if dropping them
/// would leave under half the sample.
Indices complete_rows(const Data& data, const Indices& sample, const Indices& suspects) {
  Indices rows = sample;
  for (const Index feature : suspects) {
    if (!data.schema.features[feature].has_gaps || !holds_numbers(data.schema.features[feature])) continue;
    Indices rest = rows;
    std::erase_if(rest, [&](Index row) { return std::isnan(data.features.at(row, feature)); });
    if (2 * rest.size() >= sample.size()) rows = std::move(rest);
  }
  return rows;
}

std::string names_of(const Data& data, const Indices& features) {
  std::vector<std::string> names;
  for (const Index feature : features) names.push_back(in_quotes(data.schema.features[feature].name));
  return listing(names, "and");
}

Indices sample_of(const Data& data) {
  Indices sample = first_indices(data.own_rows);
  Random(0).shuffle(sample);
  sample.resize(std::min<Index>(data.own_rows, 500));
  return sample;
}

}  // namespace

std::vector<std::string> left_out_giveaways(const Table& table, std::span<const Index> rows, const Data& data) {
  Indices columns;
  if (data.open_columns.size() > data.feature_columns.size())
    std::ranges::set_difference(data.open_columns, data.feature_columns, std::back_inserter(columns));
  std::erase_if(columns,
                [&](Index column) { return !table.columns[column].numeric() || table.columns[column].sparse; });
  if (columns.empty()) return {};
  const auto cell = [&](Index row, Index column) { return table.columns[column].cells[rows[row]]; };
  return gather<std::string>(table.names, telltale_features(data, sample_of(data), columns, cell));
}

std::string giveaway_warning(const Data& data) {
  Indices sample = sample_of(data);
  const Indices suspects = suspects_in(data, sample);
  const auto cell = [&](Index row, Index feature) { return data.features.at(row, feature); };
  Indices features = telltale_features(data, sample, suspects, cell);
  if (features.empty() && data.class_count() == 0) {
    sample = complete_rows(data, sample, suspects);
    features = terms_of_target(data, sample, suspects, [](double value) { return value; });
    const bool is_sum = !features.empty();
    if (!is_sum) features = terms_of_target(data, sample, suspects, [](double value) { return std::log(value); });
    if (features.size() > 1) {
      return compose(
          "The target is almost exactly a {} of {}. If it was computed from them, a model only finds that formula: "
          "pass [drop] with those that are not known before the target is.",
          is_sum ? "weighted sum" : "product of powers", names_of(data, features));
    }
  }
  if (features.empty()) return {};
  return compose(
      "{} {} alone predicts the target almost perfectly. If it is not known before the target is, that is a leak: "
      "pass [drop].",
      features.size() > 1 ? "Each of" : "The feature", names_of(data, features));
}

}  // namespace foldwise
