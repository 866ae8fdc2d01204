// Handles, which call a component's C table through the C++ interface that the SDK gives its author. This file has
// those of losses, criteria, estimators, comparisons and generators.
#pragma once

#include <foldwise/criterion.hpp>
#include <foldwise/generator.hpp>
#include <foldwise/inference.hpp>

#include "registry/component.hpp"
#include "registry/guarded_loss.hpp"

namespace foldwise {

/// Valid as long as `instance`, or a copy of it, is.
inline LossHandle as_loss(const Instance& instance) {
  if (const GuardedLoss* guard = instance.guarded_loss()) return guard->handle();
  return {instance.component().c(), instance.c()};
}

/// Owns the instance behind an interface.
template <class Interface>
class Handle : public Interface {
 public:
  explicit Handle(Instance instance) : instance_(std::move(instance)) {}

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] const Component& component() const { return instance_.component(); }

 private:
  Instance instance_;
};

class CriterionHandle final : public Handle<Criterion> {
 public:
  using Handle::Handle;
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;
};

class EstimatorHandle final : public Handle<Estimator> {
 public:
  using Handle::Handle;
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const override;
};

class ComparisonHandle final : public Handle<Comparison> {
 public:
  using Handle::Handle;
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;
};

class GeneratorHandle final : public Handle<Generator> {
 public:
  using Handle::Handle;
  [[nodiscard]] Shape shape() const override;
  void draw(std::span<double> features, std::span<double> targets, const Context& context) const override;
  void truth(const Matrix& features, std::span<double> truth, const Context& context) const override;
  /// Draws one training set with its weights, groups and times. Without FW_GENERATOR_SETS, the rows are independent and
  /// have none of those.
  [[nodiscard]] DrawnRoles draw_set(std::span<double> features, std::span<double> targets,
                                    const Context& context) const;
};

}  // namespace foldwise
