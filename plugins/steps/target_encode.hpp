#pragma once

#include <foldwise/transform.hpp>
#include <optional>

namespace foldwise::steps {

/// `target-encode`: replaces each level of a category by the smoothed mean target of its training rows.
class TargetEncode final : public Step {
 public:
  static Description describe();
  explicit TargetEncode(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;

 private:
  std::optional<double> smoothing_;
};

}  // namespace foldwise::steps
