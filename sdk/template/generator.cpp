#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MyGenerator : Generator {
  static Description describe() {
    return {.name = "@NAME@",
            .summary = "y = x^2 plus standard normal noise, with x standard normal",
            .capabilities = can::gaussian_noise};
  }

  Shape shape() const override { return {.column_count = 1}; }

  void draw(std::span<double> features, std::span<double> targets, const Context& context) const override {
    Random random(context.seed());
    for (std::size_t row = 0; row < targets.size(); ++row) {
      features[row] = random.normal();
      targets[row] = features[row] * features[row] + random.normal();
    }
  }

  void truth(const Matrix& features, std::span<double> truth, const Context& /*context*/) const override {
    for (Index row = 0; row < features.rows; ++row) {
      truth[2 * row] = features(row, 0) * features(row, 0);  // E(y|x)
      truth[2 * row + 1] = 1;                                // Var(y|x)
    }
  }
};

FOLDWISE_PLUGIN(MyGenerator)
