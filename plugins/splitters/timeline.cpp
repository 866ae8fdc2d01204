#include "timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/errors.hpp>

namespace foldwise::splitters {

Timeline::Timeline(const Rows& rows) : units_(rows), step_of_row_(rows.count()) {
  const auto earlier = [&](Index a, Index b) { return rows.times.empty() ? a < b : rows.times[a] < rows.times[b]; };
  Indices order = first_indices(rows.count());
  if (!std::is_sorted(order.begin(), order.end(), earlier)) std::stable_sort(order.begin(), order.end(), earlier);
  for (Index rank = 0; rank < rows.count(); ++rank) {
    if (rank == 0 || earlier(order[rank - 1], order[rank])) rows_before_.push_back(rank);
    step_of_row_[order[rank]] = step_count() - 1;
  }
}

Index Timeline::step_after(Index row_count, Index lowest, Index highest) const {
  const auto steps = rows_before_.begin();
  const Index step = std::lower_bound(steps + lowest, steps + highest, row_count) - steps;
  const bool previous_is_nearer = step > lowest && row_count - steps[step - 1] < steps[step] - row_count;
  return previous_is_nearer ? step - 1 : step;
}

Split Timeline::split(Index first, Index end, Index gap) const {
  if (gap >= first) {
    throw InvalidInput(fmt::format(
        "a gap of {} leaves nothing to train on, as the first block has {} times. Lower gap or k.", gap, first));
  }
  Indices test;
  std::vector<char> tested(units_.count());
  for (Index row = 0; row < units_.row_count(); ++row) {
    if (step_of_row_[row] < first || step_of_row_[row] >= end) continue;
    test.push_back(row);
    tested[units_.of_row(row)] = 1;
  }
  Indices training;
  for (Index row = 0; row < units_.row_count(); ++row) {
    if (step_of_row_[row] < first - gap && tested[units_.of_row(row)] == 0) training.push_back(row);
  }
  if (training.empty()) {
    throw InvalidInput(
        "every earlier row belongs to a group that is tested later, which leaves nothing to train on. Leave out "
        "--group to forecast for known groups, or --time to predict for new ones.");
  }
  if (std::ssize(training) + std::ssize(test) == units_.row_count()) return {.test = std::move(test)};
  return {.test = std::move(test), .training = std::move(training)};
}

}  // namespace foldwise::splitters
