// Estimator and Comparison classes as C tables.
#pragma once

#include <foldwise/bridge/instance.hpp>
#include <foldwise/inference.hpp>

namespace foldwise::bridge {

/// Calls `body` with the C++ form of a design.
template <class Body>
fw_status with_design(const fw_context* context, const fw_design& design, const Body& body) {
  return guard(context, [&] {
    const Splits splits = from_c(design.splits, design.split_count);
    body(Design{from_c(*design.rows), splits, design.splits_given != 0, LossHandle(design.loss_component, design.loss),
                design.level});
  });
}

inline std::vector<Outcome> from_c(const fw_outcome* const* outcomes, Index count) {
  std::vector<Outcome> views;
  views.reserve(count);
  for (const fw_outcome* outcome : span_of(outcomes, count)) {
    views.push_back(
        {from_c(*outcome->predictions), span_of(outcome->losses, outcome->predictions->count), outcome->error});
  }
  return views;
}

template <class P>
const void* find_plan(std::string_view id) {
  static constexpr fw_plan table{sizeof(fw_plan), [](const fw_instance* planner, const fw_context* context,
                                                     const fw_design* given, const fw_split_sink* sink) {
                                   return with_design(context, *given, [&](const Design& design) {
                                     put_all(context, *sink, object<P>(planner).plan(design, Context(context)));
                                   });
                                 }};
  return id == FW_PLAN ? &table : nullptr;
}

template <class E>
class EstimatorTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_estimator table{sizeof(fw_estimator), estimate};
    return id == FW_ESTIMATOR ? &table : find_plan<E>(id);
  }

 private:
  static fw_status estimate(const fw_instance* estimator, const fw_context* context, const fw_design* given,
                            const fw_outcome* const* outcomes, fw_estimate* result) {
    return with_design(context, *given, [&](const Design& design) {
      const Estimate found =
          object<E>(estimator).estimate(design, from_c(outcomes, given->split_count), Context(context));
      *result = {result->size, found.value, found.standard_error,
                 found.low,    found.high,  static_cast<std::int64_t>(found.estimand)};
    });
  }
};

template <class C>
class ComparisonTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_comparison table{sizeof(fw_comparison), compare};
    return id == FW_COMPARISON ? &table : find_plan<C>(id);
  }

 private:
  static fw_status compare(const fw_instance* comparison, const fw_context* context, const fw_design* given,
                           const fw_outcome* const* a, const fw_outcome* const* b, fw_difference* result,
                           const fw_number_sink* extras) {
    return with_design(context, *given, [&](const Design& design) {
      const Index count = given->split_count;
      const Difference found =
          object<C>(comparison).compare(design, from_c(a, count), from_c(b, count), Context(context));
      *result = {result->size, found.value, found.low, found.high, found.p, found.distinct ? 1 : 0};
      put_all(context, *extras, found.extras);
    });
  }
};

}  // namespace foldwise::bridge
