#pragma once

#include <foldwise/transform.hpp>

namespace foldwise::steps {

/// `calendar`: the trend, month, weekday and hour of a date.
class Calendar final : public Step {
 public:
  static Description describe();
  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& saved, const Context& context) const override;
};

}  // namespace foldwise::steps
