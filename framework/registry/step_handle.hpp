#pragma once

#include <foldwise/transform.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// A step's C tables as the class that its author wrote. Its transforms throw Breach for columns or rows that break the
/// contract, so whoever calls them can trust the shape and the cells of what they give.
class StepHandle final : public Step {
 public:
  explicit StepHandle(Instance instance) : instance_(std::move(instance)) {}

  [[nodiscard]] const Instance& instance() const { return instance_; }

  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& state, const Context& context) const override;

 private:
  Instance instance_;
};

}  // namespace foldwise
