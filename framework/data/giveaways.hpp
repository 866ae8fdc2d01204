#pragma once

#include "data/data.hpp"
#include "read/table.hpp"

namespace foldwise {

/// Looks for target leakage: a feature that alone predicts the target, or several whose sum or product does. Returns a
/// warning, or an empty text. It reads a sample of at most 500 rows.
std::string giveaway_warning(const Data& data);

/// The names of the numeric columns, such as ids, that were left out of the features but alone predict the target. A
/// guest model is given them. `data` must already have the targets of the table's `rows`.
std::vector<std::string> left_out_giveaways(const Table& table, std::span<const Index> rows, const Data& data);

}  // namespace foldwise
