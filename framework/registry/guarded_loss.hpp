#pragma once

#include <foldwise/loss.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Where a loss for regression is defined.
struct LossDomain {
  Range targets;
  Range predictions;
};

/// Stands in front of a loss that is not bundled, and holds each call to the contract. It has the C form of a loss
/// itself, because estimators and comparisons call a loss without the host.
class GuardedLoss {
 public:
  /// Borrows both. Throws Failure if the loss states a range or a domain that holds no number.
  GuardedLoss(const Component& component, const fw_instance* instance);
  GuardedLoss(const GuardedLoss&) = delete;
  GuardedLoss& operator=(const GuardedLoss&) = delete;

  /// The guard that `loss` is the handle of, or null.
  static const GuardedLoss* behind(const LossHandle& loss);

  [[nodiscard]] LossHandle handle() const { return {&front_, reinterpret_cast<const fw_instance*>(this)}; }
  [[nodiscard]] const LossHandle& unguarded() const { return loss_; }
  [[nodiscard]] const Component& component() const { return component_; }
  [[nodiscard]] const LossDomain& domain() const { return domain_; }

 private:
  static const void* query(const fw_component* front, const char* id);
  void evaluate(const fw_rows& rows, const fw_predictions& predictions, std::span<double> values,
                const Context& context) const;
  void decide(const fw_classes& classes, const fw_matrix& probabilities, std::span<double> labels,
              const Context& context) const;

  const Component& component_;
  LossHandle loss_;
  const fw_loss* table_;
  Range range_;
  LossDomain domain_;
  LossObjective objective_;
  bool limits_predictions_ = false;
  fw_component front_;
};

/// Lets a loss refuse the data now, and not in every task: by what it declares, and by a trial on a made-up prediction
/// for the first row. Throws InvalidInput.
void try_loss(const Instance& loss, const Rows& rows, const Context& context);

}  // namespace foldwise
