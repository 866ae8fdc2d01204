#pragma once

#include <algorithm>
#include <foldwise/host/compare.hpp>

namespace foldwise {

/// Null if there is none.
inline const ModelResult* model_named(const CompareResult& result, const std::string& name) {
  const auto found = std::find_if(result.models.begin(), result.models.end(),
                                  [&](const ModelResult& model) { return model.name == name; });
  return found == result.models.end() ? nullptr : &*found;
}

/// Null if no model completed.
inline const ModelResult* chosen_model(const CompareResult& result) { return model_named(result, result.chosen); }

inline bool may_be_best(const CompareResult& result, const std::string& name) {
  return std::find(result.best_set.begin(), result.best_set.end(), name) != result.best_set.end();
}

/// The chosen model first, then the others from best to worst, then those that failed.
inline std::vector<const ModelResult*> in_order(const CompareResult& result) {
  std::vector<const ModelResult*> models;
  for (const ModelResult& model : result.models) models.push_back(&model);
  const auto key = [&](const ModelResult* model) {
    return std::tuple(model->name != result.chosen, !model->failure.empty(),
                      model->failure.empty() ? (result.plan.higher_is_better ? -model->error : model->error) : 0);
  };
  std::stable_sort(models.begin(), models.end(),
                   [&](const ModelResult* a, const ModelResult* b) { return key(a) < key(b); });
  return models;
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
