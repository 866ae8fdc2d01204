#include "registry/component.hpp"

#include <fmt/core.h>

#include <map>

#include "registry/contract.hpp"
#include "registry/guarded_call.hpp"
#include "registry/guarded_loss.hpp"
#include "registry/reserved_names.hpp"
#include "system/digest.hpp"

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
          .simpler = static_cast<Simpler>(parameter.simpler),
          .open_ended = (parameter.flags & FW_PARAMETER_OPEN_ENDED) != 0};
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

/// The lock of a serial component. Catalogs that load the same library share its components, and so must share their
/// locks. Like the components, the locks last as long as the process.
std::recursive_mutex& serial_mutex_of(const fw_component* table) {
  static std::mutex mutex;
  static auto* const by_component = new std::map<const fw_component*, std::recursive_mutex>;
  const std::lock_guard lock(mutex);
  return (*by_component)[table];
}

}  // namespace

Component::Component(const fw_component* table, std::filesystem::path library, bool bundled)
    : table_(table), library_(std::move(library)), bundled_(bundled) {
  check_contract(table);
  kind_ = table->kind;
  description_ = describe(*table);
  suspect_ = {fmt::format("the {} {} in {}", kind_, name(), library_.empty() ? "this program" : library_.string()),
              Digest().add(kind_).add(name()).seed() | 1U};
  if (has(can::serial)) serial_mutex_ = &serial_mutex_of(table);
  if (kind_ == "model" && library_.empty()) guest_ = query<fw_model_guest>(FW_MODEL_GUEST);
  if (guest_ == nullptr) return;
  description_.capabilities |= can::unscaled;
  suspect_.title = "the model " + name();
}

bool Component::bundled_after_1_0() const { return bundled_ && !is_reserved_name(kind_, name()); }

CalledBy Component::called_by() const {
  const ComponentKind* kind = find_kind(kind_);
  return kind != nullptr ? kind->called_by : CalledBy::studies;
}

Instance::Instance(const Component& component, Setting setting, const Context& context) : component_(&component) {
  const bridge::PointerArray<fw_value> values(setting.values, [](const Value& value) {
    return fw_value{sizeof(fw_value), value.name.c_str(), value.number, value.text.c_str(),
                    bridge::or_null(value.content)};
  });
  const fw_setting c_setting{sizeof(fw_setting), values.data(), values.count()};
  fw_instance* object = nullptr;
  bridge::check(context.c(), status_of_call(component, context, [&] {
                  return component.c()->configure(component.c(), context.c(), &c_setting, &object);
                }));
  const auto release = [&component](fw_instance* made) {
    if (made != nullptr) component.enter([&] { component.c()->release(made); });
  };
  State state{std::move(setting), {object, release}};
  if (component.kind() == Loss::kind && (!component.bundled() || component.offers(FW_LOSS_DOMAIN)))
    state.guarded_loss = std::make_shared<const GuardedLoss>(component, object);
  state_ = std::make_shared<const State>(std::move(state));
}

bool Instance::takes_sparse() const {
  bool agrees = false;
  if (const auto* table = component_->query<fw_sparse_intake>(FW_SPARSE))
    component_->enter([&] { agrees = table->takes_sparse(c()) != 0; });
  return agrees;
}

}  // namespace foldwise
