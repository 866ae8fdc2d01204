#include "registry/component.hpp"

#include <algorithm>

#include "registry/contract.hpp"

namespace foldwise {
namespace {

using bridge::or_empty;

Parameter describe(const fw_parameter& parameter) {
  return {.name = parameter.name,
          .summary = or_empty(parameter.summary),
          .type = static_cast<ParameterType>(parameter.type),
          .range = {parameter.low, parameter.high, (parameter.flags & FW_PARAMETER_ABOVE_LOW) != 0,
                    (parameter.flags & FW_PARAMETER_BELOW_HIGH) != 0},
          .choices = or_empty(parameter.choices),
          .default_value = or_empty(parameter.default_value),
          .default_search = or_empty(parameter.default_search),
          .active_when = or_empty(parameter.active_when),
          .simpler = static_cast<Simpler>(parameter.simpler)};
}

Description describe(const fw_component& component) {
  Description description{.name = component.name,
                          .summary = or_empty(component.summary),
                          .details = or_empty(component.details),
                          .revision = component.revision,
                          .capabilities = component.capabilities,
                          .most_rows = component.most_rows,
                          .most_columns = component.most_columns,
                          .tuning_rows = component.tuning_rows,
                          .tolerance = component.tolerance};
  for (const fw_parameter* parameter : bridge::span_of(component.parameters, component.parameter_count)) {
    description.parameters.push_back(describe(*parameter));
  }
  return description;
}

}  // namespace

Component::Component(const fw_component* table, std::filesystem::path library, bool bundled)
    : table_(table), library_(std::move(library)), bundled_(bundled) {
  check_contract(table);
  kind_ = table->kind;
  description_ = describe(*table);
}

CalledBy Component::called_by() const {
  const ComponentKind* kind = find_kind(kind_);
  return kind != nullptr ? kind->called_by : CalledBy::studies;
}

bool any_is_serial(std::span<const Component* const> components) {
  return std::any_of(components.begin(), components.end(), [](const Component* one) { return one->has(can::serial); });
}

Instance::Instance(const Component& component, Setting setting, const Context& context) : component_(&component) {
  const bridge::PointerArray<fw_value> values(setting.values, [](const Value& value) {
    return fw_value{sizeof(fw_value), value.name.c_str(), value.number, value.text.c_str(),
                    bridge::or_null(value.content)};
  });
  const fw_setting c_setting{sizeof(fw_setting), values.data(), values.count()};
  fw_instance* object = nullptr;
  bridge::check(context.c(), component.c()->configure(component.c(), context.c(), &c_setting, &object));
  state_ = std::make_shared<const State>(State{std::move(setting), {object, component.c()->release}});
}

}  // namespace foldwise
