#include "registry/leaks.hpp"

#include <algorithm>
#include <unordered_map>

#include "registry/guarded_call.hpp"

namespace foldwise {
namespace {

using GroupSizes = std::unordered_map<Index, Index>;

/// A split that trains on all the other rows is judged by its test rows alone, which keeps leave-one-out linear.
bool divides_a_group(const Split& split, const Rows& rows, const GroupSizes& sizes) {
  GroupSizes tested;
  for (const Index row : split.test) ++tested[rows.groups[row]];
  if (split.training) {
    return std::any_of(split.training->begin(), split.training->end(),
                       [&](Index row) { return tested.contains(rows.groups[row]); });
  }
  return std::any_of(tested.begin(), tested.end(),
                     [&](const auto& group) { return group.second < sizes.at(group.first); });
}

bool trains_on_the_future(const Split& split, const Rows& rows) {
  double first_test = infinity;
  for (const Index row : split.test) first_test = std::min(first_test, rows.times[row]);
  const Indices training = split.training_rows(rows.count());
  return std::any_of(training.begin(), training.end(), [&](Index row) { return rows.times[row] > first_test; });
}

}  // namespace

void require_no_leak(std::span<const Split> splits, const Rows& rows, const Component& source,
                     std::span<const Split> given) {
  const auto is_new_fault = [&](const auto& has_fault) {
    const auto counts = [&](const Split& split) { return !split.auxiliary && has_fault(split); };
    return std::any_of(splits.begin(), splits.end(), counts) && std::none_of(given.begin(), given.end(), counts);
  };
  GroupSizes sizes;
  for (const Index group : rows.groups) ++sizes[group];
  if (!sizes.empty() && is_new_fault([&](const Split& split) { return divides_a_group(split, rows, sizes); }))
    throw Breach(source, "gave a split with a group, or copies of one row, on both sides");
  if (!rows.times.empty() && is_new_fault([&](const Split& split) { return trains_on_the_future(split, rows); }))
    throw Breach(source, "gave a split that trains on a row later in time than a test row");
}

}  // namespace foldwise
