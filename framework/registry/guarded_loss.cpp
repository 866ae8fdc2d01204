#include "registry/guarded_loss.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "registry/guarded_call.hpp"
#include "registry/ranges.hpp"

namespace foldwise {
namespace {

const GuardedLoss& guard_of(const fw_instance* instance) { return *reinterpret_cast<const GuardedLoss*>(instance); }

LossHandle handle_of(const Component& loss, const fw_instance* instance) {
  std::optional<LossHandle> handle;
  loss.enter([&] { handle.emplace(loss.c(), instance); });
  return *handle;
}

Range require_numbers(const Range& range, std::string_view what) {
  if (range.low <= range.high) return range;
  throw Failure(fmt::format("its {} runs from {} to {}, and so holds no number", what, range.low, range.high));
}

Range range_of(const fw_interval& interval) {
  return {interval.low, interval.high, (interval.flags & FW_PARAMETER_ABOVE_LOW) != 0,
          (interval.flags & FW_PARAMETER_BELOW_HIGH) != 0};
}

LossDomain domain_of(const Component& loss, const fw_instance* instance) {
  fw_interval targets{sizeof(fw_interval), -infinity, infinity, 0};
  fw_interval predictions = targets;
  if (const auto* table = loss.query<fw_loss_domain>(FW_LOSS_DOMAIN))
    loss.enter([&] { table->domain(instance, &targets, &predictions); });
  return {require_numbers(range_of(targets), "domain of targets"),
          require_numbers(range_of(predictions), "domain of predictions")};
}

void require_suited(const Instance& loss, const Rows& rows) {
  const Component& component = loss.component();
  if (rows.class_count() > 0) return;
  if (component.has(can::scores) || component.has(can::probabilities)) {
    throw InvalidInput(
        fmt::format("{} declares that it needs scores or probabilities, but regression has neither.\nChoose another "
                    "loss, or have its author take that capability away.",
                    component.title()));
  }
  const Range domain = loss.guarded_loss() != nullptr ? loss.guarded_loss()->domain().targets : Range();
  for (const double target : rows.targets) {
    if (contains(domain, target)) continue;
    throw InvalidInput(
        compose("the loss {} needs each target to be {}, but one is {}. Choose another, or check [target].",
                component.name(), range_text(domain), target));
  }
}

}  // namespace

GuardedLoss::GuardedLoss(const Component& component, const fw_instance* instance)
    : component_(component),
      loss_(handle_of(component, instance)),
      table_(component.query<fw_loss>(FW_LOSS)),
      domain_(domain_of(component, instance)),
      limits_predictions_(component.offers(FW_LOSS_DOMAIN)),
      wrapper_(*component.c()) {
  component.enter([&] {
    range_ = require_numbers(loss_.range(), "range");
    objective_ = loss_.objective();
  });
  wrapper_.self = this;
  wrapper_.query = query;
}

const GuardedLoss* GuardedLoss::behind(const LossHandle& loss) {
  return loss.c_component()->query == query ? &guard_of(loss.c_instance()) : nullptr;
}

const void* GuardedLoss::query(const fw_component* wrapper, const char* id) {
  static constexpr fw_loss loss{
      sizeof(fw_loss),
      [](const fw_instance* guard, double* low, double* high) {
        *low = guard_of(guard).range_.low;
        *high = guard_of(guard).range_.high;
      },
      [](const fw_instance* guard, const fw_context* context, const fw_rows* rows, const fw_predictions* predictions,
         double* values) {
        const std::span<double> wanted =
            bridge::span_of(values, guard_of(guard).loss_.has(can::per_set) ? 1 : rows->count);
        return bridge::guard(context, [&] { guard_of(guard).evaluate(*rows, *predictions, wanted, Context(context)); });
      }};
  static constexpr fw_loss_rule rule{
      sizeof(fw_loss_rule), [](const fw_instance* guard, const fw_context* context, const fw_classes* classes,
                               const fw_matrix* probabilities, double* labels) {
        return bridge::guard(context, [&] {
          guard_of(guard).decide(*classes, *probabilities, bridge::span_of(labels, probabilities->rows),
                                 Context(context));
        });
      }};
  static constexpr fw_loss_objective objective{
      sizeof(fw_loss_objective), [](const fw_instance* guard, fw_objective* result) {
        const LossObjective& known = guard_of(guard).objective_;
        *result = {result->size, static_cast<std::int64_t>(known.family), known.parameter};
      }};
  if (std::string_view(id) == FW_LOSS) return &loss;
  if (std::string_view(id) == FW_LOSS_OBJECTIVE) return &objective;
  const bool has_rule = static_cast<const GuardedLoss*>(wrapper->self)->loss_.has_rule();
  return std::string_view(id) == FW_LOSS_RULE && has_rule ? &rule : nullptr;
}

void GuardedLoss::evaluate(const fw_rows& rows, const fw_predictions& predictions, std::span<double> values,
                           const Context& context) const {
  // A value that the loss does not write is then NaN, and does not pass for a perfect 0.
  std::fill(values.begin(), values.end(), undefined);
  if (limits_predictions_ && rows.class_count == 0 &&
      !std::all_of(predictions.values, predictions.values + predictions.count,
                   [&](double value) { return contains(domain_.predictions, value); })) {
    return context.warn(fmt::format("the loss {} needs each prediction to be {}, and some were not", component_.name(),
                                    range_text(domain_.predictions)));
  }
  guarded_call(component_, context,
               [&] { return table_->evaluate(loss_.c_instance(), context.c(), &rows, &predictions, values.data()); });
  // Only a warning: a loss that keeps the default range by oversight still ranks models rightly.
  if (std::any_of(values.begin(), values.end(), [&](double value) { return is_beyond_rounding(range_, value); })) {
    context.warn(fmt::format("{} gave values outside its range of {} to {}, so intervals may be cut short",
                             component_.title(), range_.low, range_.high));
  }
}

void GuardedLoss::decide(const fw_classes& classes, const fw_matrix& probabilities, std::span<double> labels,
                         const Context& context) const {
  const auto* rule = component_.query<fw_loss_rule>(FW_LOSS_RULE);
  guarded_call(component_, context,
               [&] { return rule->decide(loss_.c_instance(), context.c(), &classes, &probabilities, labels.data()); });
  for (const double label : labels) {
    if (!is_class(label, classes.count))
      throw Breach(component_, fmt::format("decided on the class {}, which does not exist", label));
  }
}

void try_loss(const Instance& loss, const Rows& rows, const Context& context) {
  require_suited(loss, rows);
  const Index classes = rows.class_count();
  PredictionStore trial = PredictionStore::with_room(1, classes, {classes > 0, classes > 0});
  std::fill(trial.probabilities.begin(), trial.probabilities.end(), 1.0 / static_cast<double>(classes));
  if (classes == 0 && loss.guarded_loss() != nullptr)
    trial.values[0] = moved_into(loss.guarded_loss()->domain().predictions, 0);

  // The value is not judged, since no model has made this prediction.
  const RowSubset first(rows, Indices{0});
  const fw_rows c_rows = bridge::to_c(first.view());
  const fw_predictions c_trial = bridge::to_c(trial.view());
  const auto* table = loss.component().query<fw_loss>(FW_LOSS);
  double value = 0;
  guarded_call(loss.component(), context,
               [&] { return table->evaluate(loss.c(), context.c(), &c_rows, &c_trial, &value); });
}

}  // namespace foldwise
