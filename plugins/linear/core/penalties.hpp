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

/// The values of lambda to search. If columns outnumber rows they are 0.01 to 1e6, two to a decade. Otherwise the list
/// is empty, which leaves the parameter's declared search in force.
std::vector<double> squared_penalty_search(const DataSummary& data);

}  // namespace foldwise::linear
