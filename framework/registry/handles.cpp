#include "registry/handles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "registry/answers.hpp"
#include "registry/guarded_call.hpp"
#include "registry/leaks.hpp"
#include "registry/splitting.hpp"

namespace foldwise {
namespace {

using bridge::PointerArray;
using bridge::to_c;

/// The C form of a design, with the structs that it points to.
struct DesignArguments {
  DesignArguments(const Design& given, const LossHandle& loss)
      : rows(to_c(given.rows)),
        splits(given.splits, [](const Split& split) { return to_c(split); }),
        design{sizeof(fw_design),
               &rows,
               splits.data(),
               splits.count(),
               given.splits_given ? 1 : 0,
               loss.c_component(),
               loss.c_instance(),
               given.level} {}

  fw_rows rows;
  PointerArray<fw_split> splits;
  fw_design design;
};

class OutcomeArguments {
 public:
  explicit OutcomeArguments(Outcomes given)
      : predictions_(given, [](const Outcome& outcome) { return to_c(outcome.predictions); }),
        outcomes_(given, [&](const Outcome& outcome) {
          return fw_outcome{sizeof(fw_outcome), predictions_.data()[&outcome - given.data()],
                            bridge::or_null(outcome.losses), outcome.error};
        }) {}

  [[nodiscard]] const fw_outcome* const* data() const { return outcomes_.data(); }

 private:
  PointerArray<fw_predictions> predictions_;
  PointerArray<fw_outcome> outcomes_;
};

/// Calls into an estimator or a comparison with the C form of a design.
///
/// An outside component is given the loss without its GuardedLoss, since it may query the loss for a table that the
/// host does not know. If the loss is serial, its lock is then held for the whole call, which runs on one thread.
template <class Function>
fw_status call_with_design(const Component& planner, const Design& design, const Context& context,
                           const Function& function) {
  const GuardedLoss* guard = planner.bundled() ? nullptr : GuardedLoss::behind(design.loss);
  const DesignArguments arguments(design, guard != nullptr ? guard->unguarded() : design.loss);
  fw_status status = FW_OK;
  const auto call = [&] { status = status_of_call(planner, context, [&] { return function(&arguments.design); }); };
  if (guard != nullptr && design.loss.has(can::serial)) {
    guard->component().enter([&] { with_threads(1, call); });
  } else {
    call();
  }
  return status;
}

Splits plan_of(const Instance& instance, const Design& design, const Context& context) {
  const Component& planner = instance.component();
  const auto* table = planner.query<fw_plan>(FW_PLAN);
  if (table == nullptr) return {};
  Splits splits = bridge::collect_splits(context.c(), [&](const fw_split_sink* sink) {
    const fw_status status = call_with_design(planner, design, context, [&](const fw_design* given) {
      return table->plan(instance.c(), context.c(), given, sink);
    });
    // FW_INVALID is passed on without the component's name, since the study prefixes the option that chose it.
    if (status != FW_INVALID) throw_if_failed(planner, context, status);
    return status;
  });
  require_sound(splits, design.rows.count(), planner);
  if (splits.empty() || planner.bundled()) return splits;
  if (std::all_of(splits.begin(), splits.end(), [](const Split& split) { return split.auxiliary; }))
    throw Breach(planner, "planned only auxiliary splits, which leaves no error to report");
  require_no_leak(splits, design.rows, planner, design.splits);
  return splits;
}

}  // namespace

std::vector<Rating> CriterionHandle::rate(const Candidates& candidates, const Context& context) const {
  const std::vector<bridge::FactArrays> arrays(candidates.facts.begin(), candidates.facts.end());
  const PointerArray<fw_facts> facts(arrays, [](const bridge::FactArrays& one) { return one.view(); });
  const fw_candidates given{sizeof(fw_candidates),
                            facts.data(),
                            facts.count(),
                            candidates.loss.c_str(),
                            candidates.loss_capabilities,
                            candidates.class_count,
                            candidates.weighted ? 1 : 0};
  std::vector<Rating> ratings;
  bridge::Callback keep(context.c(), [&](const fw_rating* rating) {
    ratings.push_back({rating->value, bridge::or_empty(rating->reason),
                       rating->extras != nullptr ? bridge::from_c(*rating->extras) : NamedNumbers{}});
  });
  const auto sink = keep.as<fw_rating_sink>();
  const auto* table = component().query<fw_criterion>(FW_CRITERION);
  guarded_call(component(), context, [&] { return table->rate(instance().c(), context.c(), &given, &sink); });
  if (ratings.size() != candidates.facts.size())
    throw Breach(component(), fmt::format("rated {} of {} candidates", ratings.size(), candidates.facts.size()));
  for (const Rating& rating : ratings) {
    check_answer(component(), rating);
    if (std::isnan(rating.value) && rating.reason.empty())
      context.warn(component().title() + " gave neither a value nor a reason for a candidate");
  }
  return ratings;
}

Splits EstimatorHandle::plan(const Design& design, const Context& context) const {
  return plan_of(instance(), design, context);
}

Estimate EstimatorHandle::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const auto* table = component().query<fw_estimator>(FW_ESTIMATOR);
  const OutcomeArguments arguments(outcomes);
  fw_estimate found{sizeof(fw_estimate), undefined, undefined, undefined, undefined, FW_ESTIMAND_EXPECTED_RISK};
  const fw_status status = call_with_design(component(), design, context, [&](const fw_design* given) {
    return table->estimate(instance().c(), context.c(), given, arguments.data(), &found);
  });
  throw_if_failed(component(), context, status);
  const Estimate estimate{found.value, found.standard_error, found.low, found.high,
                          static_cast<Estimand>(found.estimand)};
  if (!component().bundled()) check_answer(component(), estimate);
  return estimate;
}

Splits ComparisonHandle::plan(const Design& design, const Context& context) const {
  return plan_of(instance(), design, context);
}

Difference ComparisonHandle::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const auto* table = component().query<fw_comparison>(FW_COMPARISON);
  const OutcomeArguments of_a(a);
  const OutcomeArguments of_b(b);
  fw_difference found{sizeof(fw_difference), undefined, undefined, undefined, undefined, 0};
  NamedNumbers extras;
  bridge::Callback keep(context.c(), [&](const char* name, double value) { extras.emplace_back(name, value); });
  const auto sink = keep.as<fw_number_sink>();
  const fw_status status = call_with_design(component(), design, context, [&](const fw_design* given) {
    return table->compare(instance().c(), context.c(), given, of_a.data(), of_b.data(), &found, &sink);
  });
  throw_if_failed(component(), context, status);
  Difference difference{found.value, found.low, found.high, found.p, found.distinct != 0, extras};
  if (!component().bundled()) check_answer(component(), difference);
  return difference;
}

Shape GeneratorHandle::shape() const {
  const auto* table = component().query<fw_generator>(FW_GENERATOR);
  Shape found;
  component().enter([&] { table->shape(instance().c(), &found.column_count, &found.class_count); });
  check_answer(component(), found);
  return found;
}

void GeneratorHandle::draw(std::span<double> features, std::span<double> targets, const Context& context) const {
  const auto* table = component().query<fw_generator>(FW_GENERATOR);
  guarded_call(component(), context, [&] {
    return table->draw(instance().c(), context.c(), std::ssize(targets), features.data(), targets.data());
  });
  check_draw(component(), shape(), features, targets);
}

DrawnRoles GeneratorHandle::draw_set(std::span<double> features, std::span<double> targets,
                                     const Context& context) const {
  const auto* table = component().query<fw_generator_sets>(FW_GENERATOR_SETS);
  if (table == nullptr) {
    draw(features, targets, context);
    return {};
  }
  DrawnRoles roles{std::vector<double>(targets.size()), Indices(targets.size()), std::vector<double>(targets.size())};
  fw_drawn_roles arrays{sizeof(fw_drawn_roles), roles.weights.data(), roles.groups.data(), roles.times.data(), 0};
  guarded_call(component(), context, [&] {
    return table->draw_set(instance().c(), context.c(), std::ssize(targets), features.data(), targets.data(), &arrays);
  });
  if ((arrays.filled & FW_ROLE_WEIGHTS) == 0) roles.weights.clear();
  if ((arrays.filled & FW_ROLE_GROUPS) == 0) roles.groups.clear();
  if ((arrays.filled & FW_ROLE_TIMES) == 0) roles.times.clear();
  check_draw(component(), shape(), features, targets);
  check_roles(component(), roles);
  return roles;
}

void GeneratorHandle::truth(const Matrix& features, std::span<double> truth, const Context& context) const {
  const auto* table = component().query<fw_generator>(FW_GENERATOR);
  const fw_matrix matrix = to_c(features);
  guarded_call(component(), context, [&] { return table->truth(instance().c(), context.c(), &matrix, truth.data()); });
  if (!component().bundled()) check_truth(component(), shape(), truth);
}

}  // namespace foldwise
