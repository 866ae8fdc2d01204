#include <algorithm>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MyEstimator : Estimator {
  static Description describe() {
    return {.name = "@NAME@", .summary = "The median of the splits' errors, with no interval"};
  }

  Estimate estimate(const Design& /*design*/, Outcomes outcomes, const Context& /*context*/) const override {
    std::vector<double> errors;
    for (const Outcome& outcome : outcomes) errors.push_back(outcome.error);
    std::sort(errors.begin(), errors.end());
    // Set standard_error, low and high too, if your method gives them at design.level.
    return {.value = (errors[(errors.size() - 1) / 2] + errors[errors.size() / 2]) / 2};
  }
};

FOLDWISE_PLUGIN(MyEstimator)
