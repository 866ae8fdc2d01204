#include "seconds.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise::trees {
namespace {

/// The rows times the depth of a balanced tree whose leaves have `leaf` rows.
double row_visits(const numerics::Work& work, Index leaf) {
  return work.rows * std::log2(2 + work.rows / static_cast<double>(leaf));
}

}  // namespace

double seconds_of_one(const TreeOptions& options, const numerics::Work& work) {
  const double visits = row_visits(work, options.leaf);
  return 2.5e-9 * work.columns * (options.depth ? std::min(visits, work.rows * *options.depth) : visits);
}

/// Trees of classes stop at pure nodes, so they are smaller than those of numbers, and more so with few classes.
double seconds_of_one(const ForestOptions& options, const numerics::Work& work) {
  const double usual_columns = work.classes > 0 ? std::sqrt(work.columns) : work.columns / 2;
  const double drawn = options.features ? *options.features * work.columns : usual_columns;
  const double of_visit =
      work.classes > 0 ? 3.2e-9 * drawn * std::sqrt(std::log2(work.classes)) : 1.3e-8 + 4.1e-9 * drawn;
  return of_visit * row_visits(work, options.leaf.value_or(1));
}

/// Each level of a tree passes over the rows, and each leaf scans a histogram for every drawn column.
double seconds_of_one(const BoostOptions& options, const numerics::Work& work) {
  const double room = work.rows / (2 * static_cast<double>(options.leaf) * work.outputs());
  const double leaves = std::min(static_cast<double>(options.leaves), std::max(room, 2.0));
  const double drawn = options.features * work.columns;
  return work.outputs() * (work.rows * std::log2(leaves) * (4.8e-9 + 1.3e-10 * drawn) + 1.3e-7 * leaves * drawn);
}

}  // namespace foldwise::trees
