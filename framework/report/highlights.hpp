// The top of the page, for a reader who is no statistician.
#pragma once

#include "report/phrases.hpp"

namespace foldwise {

/// The error, how it compares with guessing, and what matters most. If a leak is suspected, a caution takes the
/// place of the first two. The result has a chosen model.
std::vector<Summary::Highlight> highlights_of(const CompareResult& result, const Rounding& round);

}  // namespace foldwise
