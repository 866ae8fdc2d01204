#include "penalties.hpp"

#include <array>
#include <cmath>

namespace foldwise::linear {

void Penalties::drop_zeros() {
  std::erase(lambdas, 0.0);
  settings.resize(lambdas.size());
}

Parameter squared_penalty_parameter(const std::string& summary) {
  return {.name = "lambda",
          .summary = summary,
          .range = at_least(0),
          .default_value = "1",
          .default_search = "0.01..1e3@11log",
          .simpler = Simpler::higher,
          .open_ended = true};
}

std::vector<double> half_decades(int first, int last, const DataSummary& data) {
  std::vector<double> lambdas;
  for (int step = 2 * first; step <= 2 * last; ++step) lambdas.push_back(data.mean_weight * std::pow(10.0, step / 2.0));
  return lambdas;
}

std::vector<double> squared_penalty_search(const DataSummary& data) {
  const bool is_wide = data.columns > data.rows && !has_faint_columns(data);
  if (!is_wide && data.mean_weight == 1) return {};
  return half_decades(-2, is_wide ? 6 : 3, data);
}

bool has_faint_columns(const DataSummary& data) {
  return data.columns >= 200 && data.summed_variance < 0.005 * static_cast<double>(data.columns);
}

double penalty_at_rung(int rung) {
  constexpr std::array<double, rungs_per_decade> leading_digits{10, 16, 25, 40, 63};
  const double decade = std::floor(static_cast<double>(rung) / rungs_per_decade);
  const double power = std::pow(10.0, std::abs(decade - 1));
  const double digits = leading_digits[rung - rungs_per_decade * static_cast<int>(decade)];
  // Dividing by an exact power gives the number that a user would type.
  return decade < 1 ? digits / power : digits * power;
}

int rung_above(double lambda) { return static_cast<int>(std::ceil(rungs_per_decade * std::log10(lambda))); }

}  // namespace foldwise::linear
