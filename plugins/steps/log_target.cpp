#include "log_target.hpp"

#include <fmt/core.h>

#include "../numerics/state.hpp"

namespace foldwise::steps {
namespace {

void require_positive(const Matrix& targets, double shift) {
  double lowest = infinity;
  for (Index row = 0; row < targets.rows; ++row) lowest = std::min(lowest, targets(row, 0));
  if (lowest + shift > 0) return;
  // Beyond 2^53, adding 1 changes nothing.
  const double enough = std::max(std::ceil(1 - lowest), std::nextafter(-lowest, infinity));
  throw InvalidInput(fmt::format(
      "the lowest target is {}, so {} is not always above 0 and has no logarithm. Pass --step log-target:shift={}, or "
      "leave this step out.",
      lowest, shift == 0 ? "the target" : fmt::format("the target plus {}", shift), enough));
}

class Logarithm final : public Transform {
 public:
  explicit Logarithm(double shift) : shift_(shift) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override { return {{.name = "log(target)"}}; }

  NewRows apply(const Matrix& targets, const Context& /*context*/) override {
    require_positive(targets, shift_);
    NewRows logarithms(targets.rows, 1);
    for (Index row = 0; row < targets.rows; ++row) logarithms(row, 0) = std::log(targets(row, 0) + shift_);
    return logarithms;
  }

  void invert(std::span<double> predictions, const Context& /*context*/) override {
    for (double& prediction : predictions) prediction = std::exp(prediction) - shift_;
  }

  void save(ByteWriter& state) const override { state.write(shift_); }

 private:
  double shift_;
};

}  // namespace

Description LogTarget::describe() {
  return {.name = "log-target",
          .summary = "Fits the model to the logarithm of the target",
          .details =
              "The model learns ln(y + shift), and its prediction f becomes exp(f) - shift, so errors stay in the "
              "target's own units. The exponential of a mean logarithm estimates the median of y, if the errors of the "
              "logarithms are symmetric, and not its mean, which is higher. So it suits the absolute loss, and its "
              "predictions add up to less than the targets do.",
          .capabilities = can::regression | can::weights | can::on_target,
          .parameters = {{.name = "shift",
                          .summary = "Added to the target first; 1 suits counts that can be 0",
                          .default_value = "0"}}};
}

std::unique_ptr<Transform> LogTarget::fit(const TrainingSet& training, const Context& /*context*/) const {
  require_positive(training.features, shift_);
  return std::make_unique<Logarithm>(shift_);
}

std::unique_ptr<Transform> LogTarget::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  const double shift = numerics::read_finite(state);
  ByteReader::require(saved.column_count == 1 && state.remaining() == 0);
  return std::make_unique<Logarithm>(shift);
}

}  // namespace foldwise::steps
