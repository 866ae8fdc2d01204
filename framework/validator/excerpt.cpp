#include "validator/excerpt.hpp"

#include <algorithm>
#include <cmath>

#include "data/data.hpp"
#include "pipeline/pipeline.hpp"
#include "text/spec.hpp"

namespace foldwise {
namespace {

/// Every value in `specs`, since any may name a column. Only the plugin knows which do, and this process never loads
/// it.
std::vector<std::string> values_in(const std::vector<std::string>& specs) {
  std::vector<std::string> values;
  for (const std::string& spec : specs) {
    for (const Spec::Assignment& assignment : parse_spec(spec).assignments) {
      for (const std::string_view value : cut_unescaped(assignment.values, ',')) values.push_back(unescape(value));
    }
  }
  return values;
}

/// The features as a dense matrix. Sparse data may be far too wide for that, so only their first columns are kept.
std::vector<double> prepared_features(const Data& data, std::span<const Index> rows) {
  constexpr Index most_sparse_columns = 200;
  const Pipeline pipeline(data, rows, rows, {.takes_sparse = true});
  const Matrix& encoded = pipeline.encoded_test();
  const Index width = encoded.is_sparse() ? std::min(encoded.columns, most_sparse_columns) : encoded.columns;
  std::vector<double> cells(encoded.columns);
  std::vector<double> features;
  for (Index row = 0; row < encoded.rows; ++row) {
    encoded.copy_row(row, cells.data());
    features.insert(features.end(), cells.begin(), cells.begin() + width);
  }
  return features;
}

Excerpt::RawColumn raw_column(const Data& data, Index index, std::span<const Index> rows) {
  const Feature& feature = data.schema.features[index];
  Excerpt::RawColumn column{.name = feature.name,
                            .cells = data.features.column(index, rows),
                            .levels = feature.levels,
                            .is_date = feature.content == Content::date};
  if (feature.content != Content::text) return column;
  for (const double cell : column.cells)
    column.texts.push_back(std::isnan(cell) ? "" : data.features.texts()[static_cast<std::size_t>(cell)]);
  column.cells.clear();
  return column;
}

}  // namespace

Excerpt excerpt_of(const Data& data, const std::vector<std::string>& specs) {
  Indices rows = first_indices(std::min<Index>(data.own_rows, 500));
  for (Index& row : rows) row = row * data.own_rows / std::ssize(rows);
  Excerpt excerpt{prepared_features(data, rows), gather<double>(data.targets, rows), gather<Index>(data.groups, rows),
                  gather<double>(data.times, rows), data.schema.classes};

  const std::vector<std::string> values = values_in(specs);
  for (Index index = 0; index < data.feature_count(); ++index) {
    const Feature& feature = data.schema.features[index];
    if (feature.content != Content::plain || std::ranges::count(values, feature.name) > 0)
      excerpt.raw_columns.push_back(raw_column(data, index, rows));
  }
  return excerpt;
}

}  // namespace foldwise
