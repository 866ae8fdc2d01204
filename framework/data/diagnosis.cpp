#include "data/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "data/column_names.hpp"
#include "options/messages.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Rows that repeat both the features and the target of an earlier one.
Index duplicate_count(const Data& data) {
  Indices hashes = data.features.row_hashes(data.own_rows);
  for (Index row = 0; row < data.own_rows; ++row)
    hashes[row] ^= static_cast<Index>(std::hash<double>()(data.targets[row]));
  std::sort(hashes.begin(), hashes.end());
  return hashes.end() - std::unique(hashes.begin(), hashes.end());
}

/// Whether there are ten rows for every combination of the values that the features and the target take. Nine rows in
/// ten are then duplicates even if none is a copy, so their number says nothing.
bool must_repeat(const Data& data) {
  Index room = data.own_rows / 10;
  const auto divide_room = [&](const auto& value_at) {
    std::unordered_set<double> values;
    for (Index row = 0; row < data.own_rows && std::ssize(values) <= room; ++row)
      values.insert(std::isnan(value_at(row)) ? infinity : value_at(row));
    room /= std::ssize(values);
  };
  divide_room([&](Index row) { return data.targets[row]; });
  for (Index feature = 0; feature < data.features.width() && room > 0; ++feature)
    divide_room([&](Index row) { return data.features.at(row, feature); });
  return room > 0;
}

/// Whether the last target is the sum of the others. The reader drops a last row that is labelled "Total", but not one
/// without a label.
bool ends_in_total(const Data& data) {
  const Rows rows = data.first_rows(data.own_rows);
  if (rows.class_count() > 0 || rows.count() < 10) return false;
  const std::span<const double> others = rows.targets.first(rows.count() - 1);
  const double sum = std::accumulate(others.begin(), others.end(), 0.0);
  const auto [lowest, highest] = std::minmax_element(others.begin(), others.end());
  return (sum < *lowest || sum > *highest) && std::abs(rows.targets.back() - sum) <= 1e-6 * std::abs(sum);
}

std::string subject_warning(const Data& data) {
  const std::string& name = data.repeats.subject;
  return compose(
      "Column {} looks like the id of a subject: it has {} in {}. If so, rows of one subject are on both "
      "sides of a split, and the errors are too low for new subjects. Pass [group {}]{}.",
      in_quotes(name), counted(data.repeats.subject_count, "value"), counted(data.own_rows, "row"), as_argument(name),
      data.folds.empty() ? "" : compose(" in place of [fold]"));
}

}  // namespace

std::vector<std::string> diagnose(const Data& data) {
  std::vector<std::string> warnings;
  if (const Index count = data.groups.empty() ? duplicate_count(data) : 0;
      100 * count > data.own_rows && !must_repeat(data)) {
    warnings.push_back(
        compose("Found {} among {}. If they are copies and not coincidences, pass [group-duplicates], or the errors "
                "will be too low.",
                counted(count, "duplicate row"), counted(data.own_rows, "row")));
  }
  if (ends_in_total(data))
    warnings.emplace_back(
        "The target of the last row is the sum of all the others. If it is a row of totals, remove it.");
  for (const Feature& feature : data.schema.features) {
    if (!names_a_split(feature.name)) continue;
    warnings.push_back(compose("The feature {0} is named like a split. If it is one, pass [drop {1}] or [fold {1}].",
                               in_quotes(feature.name), as_argument(feature.name)));
  }
  if (!data.repeats.subject.empty() && !data.repeats.folds_keep_subjects) warnings.push_back(subject_warning(data));
  return warnings;
}

}  // namespace foldwise
