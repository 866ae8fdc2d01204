#include "clusters.hpp"

#include <unordered_map>

#include "moments.hpp"

namespace foldwise::statistics {

Clusters::Clusters(const Rows& all, std::span<const Index> positions) {
  cluster_of_entry_.reserve(positions.size());
  const auto join = [&](Index& number_from_one) {
    if (number_from_one == 0) number_from_one = ++count_;
    cluster_of_entry_.push_back(number_from_one - 1);
  };
  const std::span<const Index> keys = all.groups.empty() ? all.ids : all.groups;
  if (keys.empty()) {
    Indices numbers(all.count());
    for (const Index row : positions) join(numbers[row]);
  } else {
    std::unordered_map<Index, Index> numbers;
    for (const Index row : positions) join(numbers[keys[row]]);
  }
}

Clusters::Clusters(const Rows& all) : Clusters(all, first_indices(all.count())) {}

std::vector<Indices> Clusters::members() const {
  std::vector<Indices> lists(count_);
  for (Index entry = 0; entry < std::ssize(cluster_of_entry_); ++entry) lists[of(entry)].push_back(entry);
  return lists;
}

std::vector<double> Clusters::totals(std::span<const double> values) const {
  std::vector<double> sums(count_);
  for (Index entry = 0; entry < std::ssize(values); ++entry) sums[of(entry)] += values[entry];
  return sums;
}

double Clusters::variance(std::span<const double> influences) const {
  if (count_ < 2) return undefined;
  const auto clusters = static_cast<double>(count_);
  return clusters / (clusters - 1) * sum_of_squares(totals(influences));
}

}  // namespace foldwise::statistics
