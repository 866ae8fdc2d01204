#include "study/tuning/sampling.hpp"

#include <algorithm>

#include "defaults.hpp"
#include "registry/splitting.hpp"
#include "text/numbers.hpp"

namespace foldwise {

Indices sample_rows(const Problem& problem, std::span<const Index> rows, Index cap, Index least_units) {
  if (cap == 0 || std::ssize(rows) <= cap) return {rows.begin(), rows.end()};
  const RowSubset all(problem.data().rows(), rows);
  const Call call(problem.services(), problem.seed_for("sample", rows));
  const std::string share = exact_text(static_cast<double>(cap) / static_cast<double>(rows.size()));
  try {
    Indices positions = call.context().split(defaults::sample(share), call.context().seed(), all.view()).front().test;
    std::sort(positions.begin(), positions.end());
    if (unit_count(RowSubset(all.view(), positions).view()) >= least_units) return gather<Index>(rows, positions);
  } catch (const InvalidInput&) {
    // There are too few groups to draw a sample, so all the rows are used.
  }
  return {rows.begin(), rows.end()};
}

}  // namespace foldwise
