// The parameter `lambda`.
#pragma once

#include <algorithm>
#include <cmath>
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

  void drop_weakest() {
    settings.pop_back();
    lambdas.pop_back();
  }
};

inline Parameter squared_penalty_parameter(const std::string& summary) {
  return {.name = "lambda",
          .summary = summary,
          .range = at_least(0),
          .default_value = "1",
          .default_search = "0.01..1e3@11log",
          .simpler = Simpler::higher};
}

/// The declared search, carried on to 1e6 when columns outnumber rows.
inline std::vector<double> squared_penalty_search(const DataSummary& data) {
  std::vector<double> lambdas;
  if (data.columns <= data.rows) return lambdas;
  for (int half_decades = -4; half_decades <= 12; ++half_decades) lambdas.push_back(std::pow(10.0, half_decades / 2.0));
  return lambdas;
}

}  // namespace foldwise::linear
