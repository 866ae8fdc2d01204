#include "data/data.hpp"

#include <algorithm>

namespace foldwise {
namespace {

template <class T>
std::span<const T> first_of(const std::vector<T>& values, Index count) {
  return std::span(values).first(values.empty() ? 0 : count);
}

}  // namespace

void Data::finish() {
  ids_ = first_indices(row_count());
  side_headers_ = SideHeaders(schema.sides);
  for (const std::string& name : schema.classes) class_names_.push_back(name.c_str());
}

Rows Data::first_rows(Index count) const {
  return {first_of(targets, count), first_of(weights, count), first_of(ids_, count),
          first_of(groups, count),  first_of(times, count),   class_names_,
          side_headers_.of(sides)};
}

DataInfo Data::info() const {
  const Rows own = first_rows(own_rows);
  Indices distinct(own.groups.begin(), own.groups.end());
  std::sort(distinct.begin(), distinct.end());
  DataInfo info{.rows = own_rows,
                .test_rows = row_count() - own_rows,
                .target = schema.target,
                .missing_cells = missing_cells,
                .classes = schema.classes,
                .class_shares = own.class_shares(),
                .groups = std::unique(distinct.begin(), distinct.end()) - distinct.begin(),
                .timed = !times.empty(),
                .weighted = !weights.empty(),
                .first_time = first_time,
                .last_time = last_time,
                .left_out = left_out};
  for (const Feature& feature : schema.features) {
    info.features.push_back(feature.name);
    info.categorical_features += feature.categorical ? 1 : 0;
    info.text_features += feature.content == Content::text ? 1 : 0;
    info.date_features += feature.content == Content::date ? 1 : 0;
  }
  for (const Side& side : schema.sides) {
    if (std::ranges::count(info.sides, side.column.name) == 0) info.sides.push_back(side.column.name);
  }
  return info;
}

Digest Data::digest() const {
  Digest digest = features.digest();
  digest.add<double>(targets).add<double>(weights).add<double>(times).add<Index>(groups).add(own_rows).add(
      class_count());
  for (const std::string& name : schema.classes) digest.add(name);
  for (const Feature& feature : schema.features) {
    digest.add(feature.name).add(feature.categorical ? feature.levels.size() + 1 : 0);
    for (const std::string& level : feature.levels) digest.add(level);
    if (feature.content != Content::plain) digest.add(static_cast<int>(feature.content));
  }
  if (!schema.sides.empty()) digest.add(sides.digest());
  for (const Side& side : schema.sides) {
    digest.add(side.key);
    for (const std::string& level : side.column.levels) digest.add(level);
  }
  return digest;
}

std::shared_ptr<Data> synthetic_data(std::vector<double> features, std::vector<double> targets, Index class_count) {
  auto data = std::make_shared<Data>();
  data->schema.target = "y";
  for (std::size_t column = 1; column <= features.size() / targets.size(); ++column) {
    data->schema.features.push_back({.name = "x" + std::to_string(column)});
  }
  for (Index label = 0; label < class_count; ++label) data->schema.classes.push_back(std::to_string(label));
  data->features = FeatureStore(std::move(features), data->feature_count());
  data->targets = std::move(targets);
  data->own_rows = data->row_count();
  data->finish();
  return data;
}

std::shared_ptr<const Data> with_probe_rows(const Data& data, std::span<const double> features) {
  const Index total = data.own_rows + std::ssize(features) / data.feature_count();
  const auto padded = [&](const auto& column) {
    auto copy = column;
    if (!copy.empty()) copy.resize(total, column.front());
    return copy;
  };
  std::vector<double> values = data.features.gather(first_indices(data.own_rows));
  values.insert(values.end(), features.begin(), features.end());

  auto wider = std::make_shared<Data>();
  wider->schema = data.schema;
  wider->features = FeatureStore(std::move(values), data.feature_count()).with_texts_of(data.features);
  if (!data.schema.sides.empty()) {
    Indices rows = first_indices(data.own_rows);
    rows.resize(total, 0);
    wider->sides = FeatureStore(data.sides.gather(rows), data.sides.width());
  }
  wider->targets = padded(data.targets);
  wider->weights = padded(data.weights);
  wider->times = padded(data.times);
  wider->groups = padded(data.groups);
  wider->own_rows = data.own_rows;
  wider->finish();
  return wider;
}

}  // namespace foldwise
