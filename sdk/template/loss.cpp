#include <cmath>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MyLoss : RowLoss<MyLoss> {
  static Description describe() {
    return {.name = "@NAME@", .summary = "ln(1 + r^2) of the residual r", .capabilities = can::regression};
  }

  double loss(double target, const Prediction& prediction) const {
    return std::log1p(std::pow(target - prediction.value, 2));
  }
};

FOLDWISE_PLUGIN(MyLoss)
