#pragma once

#include "binned_table.hpp"

namespace foldwise::trees {

/// The rows' weights, divided by the mean of those above 0, so that no fit depends on their unit.
std::vector<float> relative_weights(const Rows& rows);

/// The rows that have a weight above 0. No others are counted in a leaf.
std::vector<Row> rows_with_weight(std::span<const float> weights);

}  // namespace foldwise::trees
