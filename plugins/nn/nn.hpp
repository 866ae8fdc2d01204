#pragma once

#include "../numerics/simd.hpp"
#include "training.hpp"

namespace foldwise::nn {

/// `nn`: a feed-forward network of ReLU units that minimizes the summed loss + lambda |w|^2 / 2, with the biases
/// unpenalized. The loss is the log loss for classes, and half the squared error of the standardized target for
/// numbers.
class Nn final : public Model {
 public:
  static Description describe();
  /// The declared search of lambda, in units of the mean weight.
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  explicit Nn(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

 private:
  Options options_;
};

}  // namespace foldwise::nn
