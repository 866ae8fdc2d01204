#include "registry/handles.hpp"

#include <fmt/core.h>

#include "registry/splitting.hpp"

namespace foldwise {
namespace {

using bridge::check;
using bridge::PointerArray;
using bridge::to_c;

/// The C form of a design, with the structs that it points to.
struct DesignArguments {
  explicit DesignArguments(const Design& given)
      : rows(to_c(given.rows)),
        splits(given.splits, [](const Split& split) { return to_c(split); }),
        design{sizeof(fw_design),
               &rows,
               splits.data(),
               splits.count(),
               given.splits_given ? 1 : 0,
               given.loss.c_component(),
               given.loss.c_instance(),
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

Splits plan_of(const Instance& planner, const Design& design, const Context& context) {
  const auto* table = planner.component().query<fw_plan>(FW_PLAN);
  if (table == nullptr) return {};
  const DesignArguments arguments(design);
  Splits splits = bridge::collect_splits(context.c(), [&](const fw_split_sink* sink) {
    return table->plan(planner.c(), context.c(), &arguments.design, sink);
  });
  require_sound(splits, design.rows.count(), planner.component().name());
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
  check(context.c(), component().query<fw_criterion>(FW_CRITERION)->rate(instance().c(), context.c(), &given, &sink));
  if (ratings.size() != candidates.facts.size()) {
    throw Failure(fmt::format("the criterion {} rated {} of {} candidates", component().name(), ratings.size(),
                              candidates.facts.size()));
  }
  return ratings;
}

Splits EstimatorHandle::plan(const Design& design, const Context& context) const {
  return plan_of(instance(), design, context);
}

Estimate EstimatorHandle::estimate(const Design& design, Outcomes outcomes, const Context& context) const {
  const DesignArguments arguments(design);
  fw_estimate found{sizeof(fw_estimate), undefined, undefined, undefined, undefined, FW_ESTIMAND_EXPECTED_RISK};
  check(context.c(),
        component()
            .query<fw_estimator>(FW_ESTIMATOR)
            ->estimate(instance().c(), context.c(), &arguments.design, OutcomeArguments(outcomes).data(), &found));
  return {found.value, found.standard_error, found.low, found.high, static_cast<Estimand>(found.estimand)};
}

Splits ComparisonHandle::plan(const Design& design, const Context& context) const {
  return plan_of(instance(), design, context);
}

Difference ComparisonHandle::compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const {
  const DesignArguments arguments(design);
  fw_difference found{sizeof(fw_difference), undefined, undefined, undefined, undefined, 0};
  NamedNumbers extras;
  bridge::Callback keep(context.c(), [&](const char* name, double value) { extras.emplace_back(name, value); });
  const auto sink = keep.as<fw_number_sink>();
  check(context.c(), component()
                         .query<fw_comparison>(FW_COMPARISON)
                         ->compare(instance().c(), context.c(), &arguments.design, OutcomeArguments(a).data(),
                                   OutcomeArguments(b).data(), &found, &sink));
  return {found.value, found.low, found.high, found.p, found.distinct != 0, extras};
}

Shape GeneratorHandle::shape() const {
  Shape found;
  component().query<fw_generator>(FW_GENERATOR)->shape(instance().c(), &found.column_count, &found.class_count);
  return found;
}

void GeneratorHandle::draw(std::span<double> features, std::span<double> targets, const Context& context) const {
  check(context.c(), component()
                         .query<fw_generator>(FW_GENERATOR)
                         ->draw(instance().c(), context.c(), std::ssize(targets), features.data(), targets.data()));
}

void GeneratorHandle::truth(const Matrix& features, std::span<double> truth, const Context& context) const {
  const fw_matrix matrix = to_c(features);
  check(context.c(),
        component().query<fw_generator>(FW_GENERATOR)->truth(instance().c(), context.c(), &matrix, truth.data()));
}

}  // namespace foldwise
