#pragma once

#include <algorithm>
#include <foldwise/host/compare.hpp>

namespace foldwise {

/// Null if no model completed.
inline const ModelResult* chosen_model(const CompareResult& result) {
  const auto found = std::find_if(result.models.begin(), result.models.end(),
                                  [&](const ModelResult& model) { return model.name == result.chosen; });
  return found == result.models.end() ? nullptr : &*found;
}

/// A model's comparison with the chosen one, as that model minus the chosen; undefined if there is none.
inline PairResult against_chosen(const CompareResult& result, const std::string& name) {
  for (PairResult pair : result.comparisons) {
    if (pair.a == name && pair.b == result.chosen) return pair;
    if (pair.b != name || pair.a != result.chosen) continue;
    pair.difference = -pair.difference;
    pair.interval = {-pair.interval.high, -pair.interval.low};
    return pair;
  }
  return {};
}

}  // namespace foldwise
