// A class of any kind as a fw_component, and a list of classes as a fw_plugin.
#pragma once

#include <algorithm>
#include <array>
#include <foldwise/bridge/inference_tables.hpp>
#include <foldwise/bridge/model_tables.hpp>
#include <foldwise/bridge/tables.hpp>

namespace foldwise::bridge {

inline fw_parameter to_c(const Parameter& parameter) {
  const Range& range = parameter.range;
  return {sizeof(fw_parameter),
          parameter.name.c_str(),
          parameter.summary.c_str(),
          static_cast<std::int32_t>(parameter.type),
          static_cast<std::int32_t>(parameter.simpler),
          flags_of(range) | (parameter.open_ended ? FW_PARAMETER_OPEN_ENDED : 0),
          range.low,
          range.high,
          or_null(parameter.choices),
          or_null(parameter.default_value),
          or_null(parameter.default_search),
          or_null(parameter.active_when)};
}

inline Setting from_c(const fw_setting& given) {
  Setting setting;
  for (const fw_value* value : span_of(given.values, given.count)) {
    setting.values.push_back({value->name, value->number, value->text, or_empty(value->content)});
  }
  return setting;
}

/// The tables of a kind that 1.0 lacked, whose own header specializes this. plugin.hpp does not include that header, so
/// that its names cannot clash with those of a plugin that was written earlier.
template <class Class>
struct LaterKind {
  static constexpr Index oldest_host = 1;
  static const void* find(std::string_view /*id*/) { return nullptr; }
};

template <class Class>
class ComponentOf {
 public:
  static const fw_component* get() {
    static const ComponentOf only;
    return &only.component_;
  }

 private:
  static constexpr bool takes_setting = std::is_constructible_v<Class, const Setting&>;

  static constexpr std::string_view kind = Class::kind;
  static_assert((kind != "step" && kind != "search") || LaterKind<Class>::oldest_host > 1,
                "include <foldwise/step.hpp> for a step, or <foldwise/search.hpp> for a search");

  ComponentOf() {
    if (!takes_setting && !description_.parameters.empty())
      throw Failure(description_.name + " declares parameters, but has no constructor from const Setting&");
  }

  static Class* construct([[maybe_unused]] const Setting& setting) {
    if constexpr (takes_setting) {
      return new Class(setting);
    } else {
      return new Class();
    }
  }

  static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                             fw_instance** instance) {
    return guard(context, [&] {
      try {
        *instance = reinterpret_cast<fw_instance*>(construct(from_c(*setting)));
      } catch (const NoValue& lack) {
        for (const fw_parameter* declared : span_of(component->parameters, component->parameter_count)) {
          if (lack.parameter == declared->name) throw;
        }
        throw Failure("it reads the parameter " + lack.parameter + ", which its describe() does not declare");
      }
    });
  }

  static void release(fw_instance* instance) { delete &object<Class>(instance); }

  static const void* query(const fw_component* /*component*/, const char* id) {
    if (const void* table = LaterKind<Class>::find(id)) return table;
    if constexpr (std::is_base_of_v<Model, Class>) return ModelTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Loss, Class>) return LossTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Splitter, Class>) return SplitterTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Criterion, Class>) return CriterionTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Estimator, Class>) return EstimatorTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Comparison, Class>) return ComparisonTables<Class>::find(id);
    if constexpr (std::is_base_of_v<Generator, Class>) return GeneratorTables<Class>::find(id);
    return nullptr;
  }

  Description description_ = Class::describe();
  PointerArray<fw_parameter> parameters_{description_.parameters, [](const Parameter& one) { return to_c(one); }};
  fw_component component_{sizeof(fw_component),
                          nullptr,
                          Class::kind,
                          description_.name.c_str(),
                          description_.summary.c_str(),
                          or_null(description_.details),
                          description_.revision,
                          description_.capabilities | (std::is_base_of_v<SetLoss, Class> ? can::per_set : 0),
                          parameters_.data(),
                          parameters_.count(),
                          description_.most_rows,
                          description_.most_columns,
                          description_.tuning_rows,
                          description_.tolerance,
                          configure,
                          release,
                          query};
};

template <class... Classes>
fw_status open(const fw_context* context, const fw_component* const** components, Index* count) {
  return guard(context, [&] {
    static const std::array<const fw_component*, sizeof...(Classes)> all{ComponentOf<Classes>::get()...};
    *components = all.data();
    *count = std::ssize(all);
  });
}

/// The lowest FW_HOST_VERSION that gives a component all that it relies on.
template <class Class>
Index oldest_host_of() noexcept {
  try {
    const fw_component& component = *ComponentOf<Class>::get();
    const auto parameters = span_of(component.parameters, component.parameter_count);
    const bool has_newer_parameter = std::any_of(parameters.begin(), parameters.end(), [](const fw_parameter* one) {
      const std::string search = or_empty(one->default_search);
      return one->type == FW_PARAMETER_COLUMN || search.ends_with("@log") || search.ends_with("@any");
    });
    const bool is_newer_model =
        std::is_base_of_v<Model, Class> && (HasPortfolio<Class> || (component.capabilities & FW_CAN_RAW_INPUT) != 0);
    return std::max<Index>(LaterKind<Class>::oldest_host, has_newer_parameter || is_newer_model ? 2 : 1);
  } catch (...) {
    return 1;  // A faulty description throws again in `open`, which can tell the host why.
  }
}

template <class... Classes>
const fw_plugin* plugin_of() {
  static const fw_plugin plugin{sizeof(fw_plugin), std::max({Index{1}, oldest_host_of<Classes>()...}),
                                open<Classes...>};
  return &plugin;
}

}  // namespace foldwise::bridge
