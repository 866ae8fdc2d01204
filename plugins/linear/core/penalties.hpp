// The parameter `lambda`.
#pragma once

#include <algorithm>
#include <foldwise/model.hpp>

namespace foldwise::linear {

/// The penalties of some settings from the strongest to the weakest, which is the order for warm starts.
struct Penalties {
  Indices settings;
  std::vector<double> lambdas;

  template <class M>
  explicit Penalties(std::span<const M* const> models) : settings(first_indices(std::ssize(models))) {
    std::stable_sort(settings.begin(), settings.end(),
                     [&](Index left, Index right) { return models[left]->lambda() > models[right]->lambda(); });
    for (const Index setting : settings) lambdas.push_back(models[setting]->lambda());
  }

  void drop_weakest();
};

Parameter squared_penalty_parameter(const std::string& summary);

/// The values of lambda to search, in units of the mean weight: two to a decade from 0.01 to 1,000, or to 1e6 if
/// columns outnumber rows. The list is empty where that is the parameter's declared search.
std::vector<double> squared_penalty_search(const DataSummary& data);

}  // namespace foldwise::linear
