#include "log_target.hpp"

#include <fmt/core.h>

namespace foldwise::steps {

Description LogTarget::describe() {
  return {.name = "log-target",
          .summary = "Fits the model to the logarithm of the target",
          .details =
              "The model learns ln(y + shift), and its prediction f becomes exp(f) - shift, so errors stay in the "
              "target's own units. The exponential of a mean logarithm estimates the median of y, if the errors of the "
              "logarithms are symmetric, and not its mean, which is higher. So it suits the absolute loss, and its "
              "predictions add up to less than the targets do.",
          .capabilities = can::regression | can::on_target,
          .parameters = {{.name = "shift",
                          .summary = "Added to the target first; 1 suits counts that can be 0",
                          .default_value = "0"}}};
}

LogTarget::Shift LogTarget::learn(const std::vector<double>& targets, const Rows& /*rows*/) const {
  const double lowest = std::ranges::min(targets);
  if (lowest + shift_ > 0) return {shift_};
  // Beyond 2^53, adding 1 changes nothing.
  const double enough = std::max(std::ceil(1 - lowest), std::nextafter(-lowest, infinity));
  throw InvalidInput(fmt::format(
      "the lowest target is {}, but {} must be above 0 to have a logarithm. Pass --step log-target:shift={}, or "
      "leave this step out.",
      lowest, shift_ == 0 ? "every target" : fmt::format("every target plus the shift of {}", shift_), enough));
}

}  // namespace foldwise::steps
