#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MyComparison : Comparison {
  static Description describe() {
    return {.name = "@NAME@", .summary = "Tells two models apart if one wins on every split"};
  }

  Splits plan(const Design& design, const Context& /*context*/) const override {
    if (design.splits.size() < 5) throw InvalidInput("it needs at least 5 splits. Pass --split kfold.");
    return {};
  }

  Difference compare(const Design& /*design*/, Outcomes a, Outcomes b, const Context& /*context*/) const override {
    double sum = 0;
    Index lead = 0;
    for (std::size_t split = 0; split < a.size(); ++split) {
      const double difference = a[split].error - b[split].error;
      sum += difference;
      lead += difference > 0 ? 1 : difference < 0 ? -1 : 0;
    }
    const double lead_share = static_cast<double>(lead) / static_cast<double>(a.size());
    return {.value = sum / static_cast<double>(a.size()),
            .distinct = lead_share == 1 || lead_share == -1,
            .extras = {{"lead", lead_share}}};
  }
};

FOLDWISE_PLUGIN(MyComparison)
