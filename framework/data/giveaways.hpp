#pragma once

#include "data/data.hpp"

namespace foldwise {

/// The warning that some features give the target away: one by itself, or several as a sum or a product. It is empty if
/// none is found. Only a sample of the rows is read.
std::string giveaway_warning(const Data& data);

}  // namespace foldwise
