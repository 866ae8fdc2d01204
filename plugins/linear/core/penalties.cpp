#include "penalties.hpp"

#include <cmath>

namespace foldwise::linear {

void Penalties::drop_weakest() {
  settings.pop_back();
  lambdas.pop_back();
}

Parameter squared_penalty_parameter(const std::string& summary) {
  return {.name = "lambda",
          .summary = summary,
          .range = at_least(0),
          .default_value = "1",
          .default_search = "0.01..1e3@11log",
          .simpler = Simpler::higher};
}

std::vector<double> squared_penalty_search(const DataSummary& data) {
  std::vector<double> lambdas;
  const bool is_wide = data.columns > data.rows;
  if (!is_wide && data.mean_weight == 1) return lambdas;
  for (int half_decades = -4; half_decades <= (is_wide ? 12 : 6); ++half_decades)
    lambdas.push_back(data.mean_weight * std::pow(10.0, half_decades / 2.0));
  return lambdas;
}

}  // namespace foldwise::linear
