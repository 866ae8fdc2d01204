#pragma once

#include "report/phrases.hpp"

namespace foldwise {

/// What `compare` or `assess` found, in words, for a result that has a chosen model: the error to expect, which models
/// may be the best, and what weakens those claims. `round` is that of the table's errors.
std::vector<std::string> verdict_sentences(const CompareResult& result, const Rounding& round);

}  // namespace foldwise
