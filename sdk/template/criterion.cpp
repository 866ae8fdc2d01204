#include <cmath>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MyCriterion : Criterion {
  static Description describe() { return {.name = "@NAME@", .summary = "-2 ln L + 2 p ln ln N"}; }

  std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    std::vector<Rating> ratings;
    for (const NamedNumbers& facts : candidates.facts) {
      const auto fact = [&](const char* name) { return lookup(facts, name).value_or(undefined); };
      const double value =
          -2 * fact(FW_FACT_LOG_LIKELIHOOD) + 2 * fact(FW_FACT_PARAMETERS) * std::log(std::log(fact(FW_FACT_ROWS)));
      ratings.push_back({.value = value, .reason = std::isnan(value) ? "the model has no likelihood" : ""});
    }
    return ratings;
  }
};

FOLDWISE_PLUGIN(MyCriterion)
