#pragma once

#include <foldwise/transform.hpp>

namespace foldwise::steps {

/// `robust`: scales by the median and the quartiles, and then clips smoothly.
class Robust final : public Step {
 public:
  static Description describe();
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;
};

}  // namespace foldwise::steps
