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
  explicit Penalties(std::span<const M* const> models) : Penalties(models, first_indices(std::ssize(models))) {}

  /// Of the `chosen` models alone.
  template <class M>
  Penalties(std::span<const M* const> models, Indices chosen) : settings(std::move(chosen)) {
    std::stable_sort(settings.begin(), settings.end(),
                     [&](Index left, Index right) { return models[left]->lambda() > models[right]->lambda(); });
    for (const Index setting : settings) lambdas.push_back(models[setting]->lambda());
  }

  void drop_zeros();
};

Parameter squared_penalty_parameter(const std::string& summary);

/// Two values to a decade from 10^first to 10^last, in units of the mean weight.
std::vector<double> half_decades(int first, int last, const DataSummary& data);

/// The values of lambda to search: from 0.01 to 1,000, or to 1e6 if columns outnumber rows and do not have a low
/// variance. An empty list means the parameter's declared default search.
std::vector<double> squared_penalty_search(const DataSummary& data);

/// Whether there are many columns, each with a very low variance. That is so for TF-IDF, where a whole row has norm 1.
/// By contrast a standardized column has variance 1, and the indicators of one category nearly as much together.
bool has_faint_columns(const DataSummary& data);

/// The ladder is the fixed series of penalties ..., 1, 1.6, 2.5, 4, 6.3, 10, 16, ..., where 1 is rung 0. Each rung k is
/// 10^(k / 5), rounded to two digits.
inline constexpr int rungs_per_decade = 5;
double penalty_at_rung(int rung);
/// The lowest rung whose penalty, before it is rounded to two digits, is at least `lambda`.
int rung_above(double lambda);

}  // namespace foldwise::linear
