#include "study/explanation/association.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "system/threads.hpp"

namespace foldwise {
namespace {

constexpr double strong_association = 0.8;

/// One column as ranks and as levels, from which its association with another is computed.
struct Profile {
  std::vector<double> ranks{};  ///< Centred and scaled to unit length. Empty for a categorical column.
  Indices levels{};             ///< Each row's distinct value, numbered from 0.
  std::vector<double> counts{};
};

/// Missing cells form one level, and get the middle rank.
Profile profile_of(std::span<const double> cells, bool categorical) {
  std::map<double, Indices> rows_of;
  for (Index row = 0; row < std::ssize(cells); ++row)
    rows_of[std::isnan(cells[row]) ? infinity : cells[row]].push_back(row);
  Profile profile{std::vector<double>(categorical ? 0 : cells.size()), Indices(cells.size())};
  const auto present = static_cast<double>(std::ranges::count_if(cells, [](double cell) { return !std::isnan(cell); }));
  double below = 0;
  for (const auto& [value, rows] : rows_of) {
    const auto count = static_cast<double>(rows.size());
    for (const Index row : rows) {
      profile.levels[row] = std::ssize(profile.counts);
      if (!categorical && value != infinity) profile.ranks[row] = below + (count - present) / 2;
    }
    below += profile.counts.emplace_back(count);
  }
  const double length =
      std::sqrt(std::inner_product(profile.ranks.begin(), profile.ranks.end(), profile.ranks.begin(), 0.0));
  for (double& rank : profile.ranks) rank = length > 0 ? rank / length : 0;
  return profile;
}

/// A strength from 0 to 1: the absolute Spearman correlation for two numeric columns, the correlation ratio for a
/// numeric and a categorical one, and Cramér's V for two categorical ones. The last two are corrected for the
/// association that many levels give by chance.
double association_of(const Profile& a, const Profile& b) {
  if (!a.ranks.empty() && !b.ranks.empty())
    return std::abs(std::inner_product(a.ranks.begin(), a.ranks.end(), b.ranks.begin(), 0.0));
  if (!a.ranks.empty()) return association_of(b, a);
  const auto rows = static_cast<double>(a.levels.size());
  auto most_levels_seen = static_cast<double>(a.counts.size());
  double share = 0;
  if (!b.ranks.empty()) {
    std::vector<double> sums(a.counts.size());
    for (std::size_t row = 0; row < a.levels.size(); ++row) sums[a.levels[row]] += b.ranks[row];
    for (std::size_t level = 0; level < sums.size(); ++level) share += sums[level] * sums[level] / a.counts[level];
  } else {
    std::map<std::pair<Index, Index>, double> together;
    for (std::size_t row = 0; row < a.levels.size(); ++row) ++together[{a.levels[row], b.levels[row]}];
    for (const auto& [pair, count] : together) share += count * count / (a.counts[pair.first] * b.counts[pair.second]);
    const auto [fewer, more] = std::minmax({a.counts.size(), b.counts.size()});
    share = fewer > 1 ? (share - 1) / static_cast<double>(fewer - 1) : 0;
    most_levels_seen = static_cast<double>(more);
  }
  const double by_chance = (most_levels_seen - 1) / (rows - 1);
  return by_chance < 0.5 ? std::sqrt(std::max(0.0, (share - by_chance) / (1 - by_chance))) : 0;
}

Profile profile_of(const Data& data, std::span<const Index> rows, Index feature) {
  const Feature& about = data.schema.features[feature];
  return profile_of(data.features.column(feature, rows), about.categorical || about.content == Content::text);
}

/// The absolute correlation of each column of a sparse matrix with the ranks of the outputs. There are too many columns
/// to rank each one.
std::vector<double> sparse_associations(const Matrix& matrix, std::span<const Index> rows, const Profile& outputs) {
  std::vector<double> products(matrix.columns);
  std::vector<double> sums(matrix.columns);
  std::vector<double> squares(matrix.columns);
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const Matrix::Entries entries = matrix.entries(rows[place]);
    for (std::size_t entry = 0; entry < entries.values.size(); ++entry) {
      const double value = std::isnan(entries.values[entry]) ? 0 : entries.values[entry];
      products[entries.columns[entry]] += value * outputs.ranks[place];
      sums[entries.columns[entry]] += value;
      squares[entries.columns[entry]] += value * value;
    }
  }
  for (Index column = 0; column < matrix.columns; ++column) {
    const double spread = squares[column] - sums[column] * sums[column] / static_cast<double>(rows.size());
    products[column] = spread > 0 ? std::abs(products[column]) / std::sqrt(spread) : 0;
  }
  return products;
}

}  // namespace

Indices likely_features(const Data& data, std::span<const Index> rows, std::span<const double> outputs, Index most) {
  Indices features = first_indices(data.feature_count());
  if (data.feature_count() <= most) return features;
  const bool is_sparse = data.features.is_sparse();
  const Profile of_outputs = profile_of(outputs, data.class_count() > 2 && !is_sparse);
  std::vector<double> strengths(features.size());
  if (is_sparse) {
    strengths = sparse_associations(data.features.matrix(), rows, of_outputs);
  } else {
    parallel_for(data.feature_count(), [&](Index feature) {
      // Text and dates reach a model through steps, and so may matter in ways that no correlation shows.
      const bool is_plain = data.schema.features[feature].content == Content::plain;
      strengths[feature] = is_plain ? association_of(profile_of(data, rows, feature), of_outputs) : 1;
    });
  }
  std::ranges::stable_sort(features, std::greater(), [&](Index feature) { return strengths[feature]; });
  features.resize(most);
  std::ranges::sort(features);
  return features;
}

std::vector<Indices> related_features(const Data& data, std::span<const Index> rows, const Indices& features) {
  std::vector<Profile> profiles;
  for (const Index feature : features) profiles.push_back(profile_of(data, rows, feature));
  std::vector<Indices> sets;
  std::vector<bool> is_placed(features.size());
  for (std::size_t first = 0; first < features.size(); ++first) {
    if (is_placed[first]) continue;
    Indices set{features[first]};
    for (std::size_t other = first + 1; other < features.size(); ++other) {
      if (is_placed[other] || association_of(profiles[first], profiles[other]) < strong_association) continue;
      is_placed[other] = true;
      set.push_back(features[other]);
    }
    if (set.size() > 1) sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace foldwise
