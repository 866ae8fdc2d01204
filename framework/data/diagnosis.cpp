#include "data/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>
#include <numeric>

#include "options/messages.hpp"
#include "system/threads.hpp"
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

bool names_a_split(const std::string& name) {
  std::string words = " " + folded_case(name) + " ";
  std::replace_if(
      words.begin(), words.end(), [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  for (const std::string_view filler : {" is ", " cv ", " set ", " id ", " flag "}) {
    if (const std::size_t at = words.find(filler); at != std::string::npos) words.replace(at, filler.size(), " ");
  }
  const std::vector<std::string> telling{"train",      "training", "test",   "fold",      "kfold",     "split",
                                         "validation", "istrain",  "istest", "traintest", "train test"};
  return std::find(telling.begin(), telling.end(), trim(words)) != telling.end();
}

/// How much the target changes from each row to the next.
double roughness(const Data& data, std::span<const Index> rows) {
  double sum = 0;
  for (std::size_t place = 1; place < rows.size(); ++place) {
    const double step = data.targets[rows[place]] - data.targets[rows[place - 1]];
    sum += data.class_count() == 0 ? step * step : step != 0 ? 1 : 0;
  }
  return sum;
}

/// Sorting by a feature that gives the target away makes the target smooth, whatever the form of the relation.
std::vector<std::string> telltale_features(const Data& data) {
  Indices sample = first_indices(data.own_rows);
  Random(0).shuffle(sample);
  sample.resize(std::min<Index>(data.own_rows, 500));
  const double shuffled = roughness(data, sample);
  if (sample.size() < 30 || (data.class_count() > 0 && shuffled < static_cast<double>(8 * data.class_count())))
    return {};
  const double limit =
      data.class_count() == 0 ? 0.005 * shuffled : 0.02 * shuffled + static_cast<double>(data.class_count());

  std::vector<char> tells(data.feature_count());
  parallel_blocks(data.feature_count(), 16, [&](Index first, Index end) {
    std::vector<std::pair<double, Index>> keys(sample.size());
    Indices sorted(sample.size());
    for (Index feature = first; feature < end; ++feature) {
      for (Index place = 0; place < std::ssize(sample); ++place) {
        const double value = data.features.at(sample[place], feature);
        keys[place] = {std::isnan(value) ? infinity : value, place};
      }
      std::sort(keys.begin(), keys.end());
      std::transform(keys.begin(), keys.end(), sorted.begin(), [&](const auto& key) { return sample[key.second]; });
      tells[feature] = roughness(data, sorted) < limit ? 1 : 0;
    }
  });
  std::vector<std::string> names;
  for (Index feature = 0; feature < data.feature_count(); ++feature) {
    if (tells[feature] != 0) names.push_back(in_quotes(data.schema.features[feature].name));
  }
  return names;
}

/// The readers leave out a last row that is labelled as totals. This finds one without a label, or above a footnote.
bool ends_in_total(const Data& data) {
  const Rows rows = data.first_rows(data.own_rows);
  if (rows.class_count() > 0 || rows.count() < 10) return false;
  const std::span<const double> others = rows.targets.first(rows.count() - 1);
  const double sum = std::accumulate(others.begin(), others.end(), 0.0);
  const auto [lowest, highest] = std::minmax_element(others.begin(), others.end());
  return (sum < *lowest || sum > *highest) && std::abs(rows.targets.back() - sum) <= 1e-6 * std::abs(sum);
}

}  // namespace

std::vector<std::string> diagnose(const Data& data) {
  std::vector<std::string> warnings;
  if (const Index count = data.groups.empty() ? duplicate_count(data) : 0; 100 * count > data.own_rows) {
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
                               in_quotes(feature.name), feature.name));
  }
  if (const std::vector<std::string> names = telltale_features(data); !names.empty()) {
    warnings.push_back(
        compose("{} alone predicts the target almost perfectly. If it is not known before the target is, that is a "
                "leak: pass [drop].",
                (names.size() > 1 ? "Each of " : "The feature ") + listing(names, "and")));
  }
  return warnings;
}

}  // namespace foldwise
