#pragma once

#include <foldwise/transform.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Calls a step's C tables through the SDK's C++ interface. Its transforms throw Failure or Breach for columns or rows
/// that break the contract, so a caller can trust the shape and the cells of what they return.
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
