#include <foldwise/blend.hpp>

namespace blends {

using namespace foldwise;

struct Even : Blend {
  static Description describe() {
    return {.name = "even", .summary = "Equal weights", .capabilities = can::regression};
  }

  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& /*context*/) const override {
    std::vector<double> weights(members.predictions.size(), 1 / static_cast<double>(members.predictions.size()));
    return weights;
  }
};

/// Its weights sum to too much, and it has the name of a bundled model.
struct Lavish : Blend {
  static Description describe() { return {.name = "boost", .summary = "Too heavy", .capabilities = can::regression}; }

  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& /*context*/) const override {
    std::vector<double> weights(members.predictions.size(), 2);
    return weights;
  }
};

}  // namespace blends

FOLDWISE_PLUGIN(blends::Even, blends::Lavish)
