// Loss, Splitter, Criterion and Generator classes as C tables.
#pragma once

#include <algorithm>
#include <concepts>
#include <foldwise/bridge/instance.hpp>
#include <foldwise/criterion.hpp>
#include <foldwise/generator.hpp>
#include <foldwise/loss.hpp>
#include <foldwise/splitter.hpp>

namespace foldwise::bridge {

template <class L>
concept HasTargetDomain = requires(const L& loss) {
  { loss.target_domain() } -> std::same_as<Range>;
};

template <class L>
concept HasPredictionDomain = requires(const L& loss) {
  { loss.prediction_domain() } -> std::same_as<Range>;
};

template <class L>
concept HasObjective = requires(const L& loss) {
  { loss.objective() } -> std::same_as<LossObjective>;
};

inline std::uint64_t flags_of(const Range& range) {
  return (range.excludes_low ? FW_PARAMETER_ABOVE_LOW : 0) | (range.excludes_high ? FW_PARAMETER_BELOW_HIGH : 0);
}

template <class L>
class LossTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_loss loss{sizeof(fw_loss), range, evaluate};
    static constexpr fw_loss_rule rule{sizeof(fw_loss_rule), decide};
    static constexpr fw_loss_domain domains{sizeof(fw_loss_domain), domain};
    if (id == FW_LOSS) return &loss;
    if constexpr (HasObjective<L>) {
      static constexpr fw_loss_objective table{sizeof(fw_loss_objective), objective};
      if (id == FW_LOSS_OBJECTIVE) return &table;
    }
    if (id == FW_LOSS_DOMAIN) return HasTargetDomain<L> || HasPredictionDomain<L> ? &domains : nullptr;
    return id == FW_LOSS_RULE && overrides(&L::decide, &Loss::decide) ? &rule : nullptr;
  }

 private:
  static void range(const fw_instance* loss, double* low, double* high) noexcept {
    const Range found = object<L>(loss).range();
    *low = found.low;
    *high = found.high;
  }

  static void objective(const fw_instance* loss, fw_objective* result) noexcept {
    const LossObjective found = object<L>(loss).objective();
    *result = {result->size, static_cast<std::int64_t>(found.family), found.parameter};
  }

  static void domain([[maybe_unused]] const fw_instance* loss, fw_interval* targets,
                     fw_interval* predictions) noexcept {
    Range of_targets;
    Range of_predictions;
    if constexpr (HasTargetDomain<L>) of_targets = object<L>(loss).target_domain();
    if constexpr (HasPredictionDomain<L>) of_predictions = object<L>(loss).prediction_domain();
    *targets = {targets->size, of_targets.low, of_targets.high, flags_of(of_targets)};
    *predictions = {predictions->size, of_predictions.low, of_predictions.high, flags_of(of_predictions)};
  }

  static fw_status evaluate(const fw_instance* loss, const fw_context* context, const fw_rows* rows,
                            const fw_predictions* predictions, double* values) {
    return guard(context, [&] {
      static const bool per_set = std::is_base_of_v<SetLoss, L> || L::describe().has(can::per_set);
      object<L>(loss).evaluate(from_c(*rows), from_c(*predictions), span_of(values, per_set ? 1 : rows->count),
                               Context(context));
    });
  }

  static fw_status decide(const fw_instance* loss, const fw_context* context, const fw_classes* classes,
                          const fw_matrix* probabilities, double* labels) {
    return guard(context, [&] {
      object<L>(loss).decide({span_of(classes->names, classes->count), span_of(classes->shares, classes->count)},
                             from_c(*probabilities), span_of(labels, probabilities->rows), Context(context));
    });
  }
};

template <class S>
class SplitterTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_splitter table{sizeof(fw_splitter), split};
    return id == FW_SPLITTER ? &table : nullptr;
  }

 private:
  static fw_status split(const fw_instance* splitter, const fw_context* context, const fw_rows* rows,
                         const fw_split_sink* sink) {
    return guard(context, [&] { put_all(context, *sink, object<S>(splitter).split(from_c(*rows), Context(context))); });
  }
};

template <class C>
class CriterionTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_criterion table{sizeof(fw_criterion), rate};
    return id == FW_CRITERION ? &table : nullptr;
  }

 private:
  static fw_status rate(const fw_instance* criterion, const fw_context* context, const fw_candidates* given,
                        const fw_rating_sink* sink) {
    return guard(context, [&] {
      Candidates candidates{.loss = given->loss,
                            .class_count = given->class_count,
                            .weighted = given->weighted != 0,
                            .loss_capabilities = given->loss_capabilities};
      for (const fw_facts* facts : span_of(given->facts, given->count)) candidates.facts.push_back(from_c(*facts));
      for (const Rating& rating : object<C>(criterion).rate(candidates, Context(context))) {
        const FactArrays arrays(rating.extras);
        const fw_facts extras = arrays.view();
        const fw_rating view{sizeof(fw_rating), rating.value, or_null(rating.reason), &extras};
        check(context, sink->put(sink->self, &view));
      }
    });
  }
};

template <class G>
concept DrawsSets = requires(const G& generator, std::span<double> values, const Context& context) {
  { generator.draw_set(values, values, context) } -> std::same_as<DrawnRoles>;
};

template <class G>
class GeneratorTables {
 public:
  static const void* find(std::string_view id) {
    static constexpr fw_generator table{sizeof(fw_generator), shape, draw, truth};
    if constexpr (DrawsSets<G>) {
      static constexpr fw_generator_sets sets{sizeof(fw_generator_sets), draw_set};
      if (id == FW_GENERATOR_SETS) return &sets;
    }
    return id == FW_GENERATOR ? &table : nullptr;
  }

 private:
  static fw_status draw_set(const fw_instance* instance, const fw_context* context, Index count, double* features,
                            double* targets, fw_drawn_roles* roles) {
    return guard(context, [&] {
      const G& generator = object<G>(instance);
      const DrawnRoles drawn = generator.draw_set(span_of(features, count * generator.shape().column_count),
                                                  span_of(targets, count), Context(context));
      const auto pass_on = [&](const auto& values, auto* array, std::uint64_t bit) {
        if (values.empty()) return;
        if (std::ssize(values) != count) throw Failure("it drew weights, groups or times for some rows only");
        std::copy(values.begin(), values.end(), array);
        roles->filled |= bit;
      };
      pass_on(drawn.weights, roles->weights, FW_ROLE_WEIGHTS);
      pass_on(drawn.groups, roles->groups, FW_ROLE_GROUPS);
      pass_on(drawn.times, roles->times, FW_ROLE_TIMES);
    });
  }

  static void shape(const fw_instance* generator, Index* column_count, Index* class_count) noexcept {
    const Shape found = object<G>(generator).shape();
    *column_count = found.column_count;
    *class_count = found.class_count;
  }

  static fw_status draw(const fw_instance* instance, const fw_context* context, Index count, double* features,
                        double* targets) {
    return guard(context, [&] {
      const G& generator = object<G>(instance);
      generator.draw(span_of(features, count * generator.shape().column_count), span_of(targets, count),
                     Context(context));
    });
  }

  static fw_status truth(const fw_instance* instance, const fw_context* context, const fw_matrix* features,
                         double* values) {
    return guard(context, [&] {
      const G& generator = object<G>(instance);
      generator.truth(from_c(*features), span_of(values, features->rows * generator.shape().truth_width()),
                      Context(context));
    });
  }
};

}  // namespace foldwise::bridge
