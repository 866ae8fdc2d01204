#pragma once

#include "../numerics/simd.hpp"
#include "training.hpp"
#include "training_inputs.hpp"

namespace foldwise::nn {

/// `nn`: a feed-forward network of ReLU units that minimizes the summed loss + lambda |w|^2 / 2, with the biases
/// unpenalized. The loss is the log loss for classes, and half the squared error of the standardized target for
/// numbers.
class Nn final : public Model {
 public:
  /// Version 2 adds the clip and the ramps.
  static constexpr Index state_version = 2;

  static Description describe();
  /// The declared search of lambda, in units of the mean weight.
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  /// For a plain `nn`, with no parameter given, networks with a clip and ramps replace that search.
  static std::vector<std::string> portfolio(const DataSummary& data);
  explicit Nn(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;
  [[nodiscard]] Index oldest_state_version() const noexcept { return options_.inputs.is_on() ? 2 : 1; }

  /// The encoded training rows, if they are few enough to keep.
  [[nodiscard]] double cache_bytes(Index rows, Index columns) const noexcept {
    const auto inputs =
        static_cast<double>(columns + std::min(options_.inputs.ramps, Ramp::most_for_a_column * columns));
    return std::min(TrainingInputs::most_bytes, sizeof(float) * inputs * static_cast<double>(rows));
  }

  static double seconds(std::span<const Nn* const> models, const fw_fit_size& size) noexcept;

 private:
  Options options_;
};

}  // namespace foldwise::nn
