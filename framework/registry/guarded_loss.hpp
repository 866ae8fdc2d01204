#pragma once

#include <foldwise/loss.hpp>

#include "registry/component.hpp"

namespace foldwise {

/// Where a loss for regression is defined.
struct LossDomain {
  Range targets;
  Range predictions;
};

/// Wraps a loss that is not bundled, or that has a domain, and checks each call against the contract. The wrapper has
/// the C tables of a loss itself, because estimators and comparisons call a loss directly and not through the host.
class GuardedLoss {
 public:
  /// Borrows both. Throws Failure if the loss states a range or a domain that holds no number.
  GuardedLoss(const Component& component, const fw_instance* instance);
  GuardedLoss(const GuardedLoss&) = delete;
  GuardedLoss& operator=(const GuardedLoss&) = delete;

  /// The GuardedLoss whose handle() `loss` is, or null if it is any other.
  static const GuardedLoss* behind(const LossHandle& loss);

  [[nodiscard]] LossHandle handle() const { return {&wrapper_, reinterpret_cast<const fw_instance*>(this)}; }
  [[nodiscard]] const LossHandle& unguarded() const { return loss_; }
  [[nodiscard]] const Component& component() const { return component_; }
  [[nodiscard]] const LossDomain& domain() const { return domain_; }

 private:
  static const void* query(const fw_component* wrapper, const char* id);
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
  fw_component wrapper_;
};

/// Throws InvalidInput if the loss does not suit the rows, so that a study fails once at its start and not in every
/// task. It checks the loss's capabilities and domain, and then evaluates a made-up prediction for the first row.
void try_loss(const Instance& loss, const Rows& rows, const Context& context);

}  // namespace foldwise
