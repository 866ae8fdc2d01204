#pragma once

#include "data/data.hpp"

namespace foldwise {

/// Looks for target leakage: a feature that alone predicts the target, or several whose sum or product does. Returns a
/// warning, or an empty text. It reads a sample of at most 500 rows.
std::string giveaway_warning(const Data& data);

}  // namespace foldwise
