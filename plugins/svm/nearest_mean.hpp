#pragma once

#include <foldwise/model.hpp>

#include "kernel_choice.hpp"

namespace foldwise::svm {

/// `nearest-mean`: predicts the class whose mean is nearest in a kernel's feature space. With means over its training
/// rows x_i and x_j, a class scores mean k(x, x_i) - mean k(x_i, x_j) / 2.
class NearestMean final : public Model {
 public:
  static Description describe();
  explicit NearestMean(const Setting& setting) : kernel_(setting) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& saved, const Context& context) const override;

 private:
  KernelChoice kernel_;
};

}  // namespace foldwise::svm
