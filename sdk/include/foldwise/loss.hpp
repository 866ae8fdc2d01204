#pragma once

#include <foldwise/abi/loss.h>

#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <foldwise/predictions.hpp>

namespace foldwise {

struct Classes {
  std::span<const char* const> names{};
  std::span<const double> shares{};  ///< Each class's share of the weight of the training rows.
};

/// A standard objective; abi/loss.h defines each.
struct LossObjective {
  enum class Family : std::int64_t {
    none = FW_OBJECTIVE_NONE,
    squared = FW_OBJECTIVE_SQUARED,
    quantile = FW_OBJECTIVE_QUANTILE,
    huber = FW_OBJECTIVE_HUBER,
    poisson = FW_OBJECTIVE_POISSON,
    gamma = FW_OBJECTIVE_GAMMA,
  };

  Family family = Family::none;
  double parameter = 0;  ///< The quantile, or the residual at which Huber's loss turns linear.
};

/// How wrong predictions are. Most losses derive from RowLoss or SetLoss. One that reads scores or probabilities must
/// declare can::scores or can::probabilities, or it may be given none. Only classes have them.
///
/// A loss for regression that is not defined for all numbers may also have these public members, which the SDK finds by
/// itself. The host then refuses data with other targets, and takes the loss of other predictions to be undefined.
///
///     Range target_domain() const { return at_least(0); }
///     Range prediction_domain() const { return above(0); }
///
/// One that has the same minimizer as a standard objective can say so, and a model such as `boost` then fits to it:
///
///     LossObjective objective() const { return {LossObjective::Family::quantile, 0.9}; }
class Loss {
 public:
  static constexpr const char* kind = "loss";

  virtual ~Loss() = default;

  [[nodiscard]] virtual Range range() const { return at_least(0); }

  /// Writes one unweighted loss for each row; or, with can::per_set, one weighted score for all of them.
  virtual void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                        const Context& context) const = 0;

  /// Override this to choose, for each row of `probabilities`, the class with the least expected loss.
  virtual void decide(const Classes& /*classes*/, const Matrix& /*probabilities*/, std::span<double> /*labels*/,
                      const Context& /*context*/) const {
    throw Failure("this loss has no decision rule");
  }
};

/// `Derived` has `double loss(double target, const Prediction&) const`, which is inlined into the loop over rows.
template <class Derived>
class RowLoss : public Loss {
 public:
  void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                const Context& /*context*/) const final {
    const auto& derived = static_cast<const Derived&>(*this);
    for (Index row = 0; row < rows.count(); ++row) values[row] = derived.loss(rows.targets[row], predictions[row]);
  }
};

/// A score of a whole test set, such as the AUC, that is not a mean over rows. Deriving from this declares
/// can::per_set.
class SetLoss : public Loss {
 public:
  /// `undefined` where these rows do not define it.
  [[nodiscard]] virtual double score(const Rows& rows, const Predictions& predictions) const = 0;

  void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                const Context& /*context*/) const final {
    values[0] = score(rows, predictions);
  }
};

/// A configured loss of any plugin, borrowed.
class LossHandle final : public Loss {
 public:
  LossHandle(const fw_component* component, const fw_instance* instance)
      : component_(component),
        instance_(instance),
        table_(static_cast<const fw_loss*>(component->query(component, FW_LOSS))),
        rule_(static_cast<const fw_loss_rule*>(component->query(component, FW_LOSS_RULE))) {}

  [[nodiscard]] std::string_view name() const { return component_->name; }
  [[nodiscard]] bool has(Capabilities wanted) const { return (component_->capabilities & wanted) == wanted; }
  [[nodiscard]] bool has_rule() const { return rule_ != nullptr; }

  /// The family is `none`, unless the loss names an objective or declares can::squared.
  [[nodiscard]] LossObjective objective() const {
    fw_objective found{sizeof(fw_objective), has(can::squared) ? FW_OBJECTIVE_SQUARED : FW_OBJECTIVE_NONE, 0};
    if (const auto* table = static_cast<const fw_loss_objective*>(component_->query(component_, FW_LOSS_OBJECTIVE)))
      table->objective(instance_, &found);
    if (found.family < FW_OBJECTIVE_NONE || found.family > FW_OBJECTIVE_GAMMA) return {};
    return {static_cast<LossObjective::Family>(found.family), found.parameter};
  }

  [[nodiscard]] Range range() const override {
    Range range;
    table_->range(instance_, &range.low, &range.high);
    return range;
  }

  void evaluate(const Rows& rows, const Predictions& predictions, std::span<double> values,
                const Context& context) const override {
    const fw_rows c_rows = bridge::to_c(rows);
    const fw_predictions c_predictions = bridge::to_c(predictions);
    bridge::check(context.c(), table_->evaluate(instance_, context.c(), &c_rows, &c_predictions, values.data()));
  }

  void decide(const Classes& classes, const Matrix& probabilities, std::span<double> labels,
              const Context& context) const override {
    if (rule_ == nullptr) return Loss::decide(classes, probabilities, labels, context);
    const fw_classes c_classes{sizeof(fw_classes), std::ssize(classes.names), classes.names.data(),
                               classes.shares.data()};
    const fw_matrix c_probabilities = bridge::to_c(probabilities);
    bridge::check(context.c(), rule_->decide(instance_, context.c(), &c_classes, &c_probabilities, labels.data()));
  }

  /// The weighted mean of the rows' losses, or the set's score.
  [[nodiscard]] double error(const Rows& rows, const Predictions& predictions, const Context& context) const {
    std::vector<double> values(has(can::per_set) ? 1 : rows.count());
    evaluate(rows, predictions, values, context);
    return has(can::per_set) ? values[0] : rows.mean(values);
  }

  /// For the library's own use.
  [[nodiscard]] const fw_component* c_component() const { return component_; }
  [[nodiscard]] const fw_instance* c_instance() const { return instance_; }

 private:
  const fw_component* component_;
  const fw_instance* instance_;
  const fw_loss* table_;
  const fw_loss_rule* rule_;
};

}  // namespace foldwise
