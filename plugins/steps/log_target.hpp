#pragma once

#include <foldwise/transform.hpp>

namespace foldwise::steps {

/// `log-target`: has the model predict ln(y + shift).
class LogTarget final : public Step {
 public:
  static Description describe();
  explicit LogTarget(const Setting& setting) : shift_(setting.real("shift")) {}
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;

 private:
  double shift_;
};

}  // namespace foldwise::steps
