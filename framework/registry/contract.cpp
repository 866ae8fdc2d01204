#include "registry/contract.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <foldwise/errors.hpp>
#include <string_view>

#include "kinds.hpp"

namespace foldwise {
namespace {

void require(bool holds, std::string_view fault) {
  if (!holds) throw InvalidInput(std::string(fault));
}

void check_table(const fw_component& component, const TableShape& shape, bool required) {
  const auto* table = static_cast<const char*>(component.query(&component, shape.id));
  if (table == nullptr) {
    return require(!required, fmt::format("{} lacks the table {}", component.name, shape.id));
  }
  const auto word = [table](std::size_t index) {
    std::uint64_t value = 0;
    std::memcpy(&value, table + index * sizeof value, sizeof value);
    return value;
  };
  const std::size_t words = 1 + shape.numbers + shape.functions;
  require(word(0) >= words * sizeof(std::uint64_t),
          fmt::format("the table {} of {} states a size of only {} bytes", shape.id, component.name, word(0)));
  for (std::size_t index = 1 + shape.numbers; index < words; ++index) {
    require(word(index) != 0, fmt::format("the table {} of {} lacks a function", shape.id, component.name));
  }
}

void check_parameter(const fw_component& component, const fw_parameter* parameter) {
  require(parameter != nullptr && FW_HAS(parameter, fw_parameter, active_when),
          fmt::format("a parameter of {} is missing or states too small a size", component.name));
  require(is_component_name(parameter->name) && std::string_view(parameter->name) != "label",
          fmt::format("a parameter of {} has no valid name (\"label\" is the host's)", component.name));
  require(parameter->type >= FW_PARAMETER_REAL && parameter->type <= FW_PARAMETER_COLUMN,
          fmt::format("the parameter {} of {} has an unknown type", parameter->name, component.name));
}

void check_step(const fw_component& step) {
  const std::uint64_t plain = step.capabilities & (FW_CAN_ON_NUMBERS | FW_CAN_ON_CATEGORIES);
  const std::uint64_t special = step.capabilities & (FW_CAN_ON_TEXT | FW_CAN_ON_DATES | FW_CAN_ON_TARGET);
  require(plain != 0 ? special == 0 : std::has_single_bit(special),
          fmt::format("the step {} must work on numbers, categories or both, or else on one of text, dates and the "
                      "target. Set that in its capabilities",
                      step.name));
  require(special != FW_CAN_ON_TARGET || step.query(&step, FW_STEP_INVERSE) != nullptr,
          fmt::format("{} works on the target, but lacks the table {}", step.name, FW_STEP_INVERSE));
  for (std::int64_t index = 0; index < step.parameter_count; ++index) {
    const std::string_view name = step.parameters[index]->name;
    require(name != "on" && name != "for",
            fmt::format("the parameter {} of {} is the host's, which every step has", name, step.name));
  }
}

}  // namespace

bool is_component_name(const char* name) {
  const auto allowed = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           std::string_view("._+-").find(letter) != std::string_view::npos;
  };
  return name != nullptr && *name != 0 && std::all_of(name, name + std::strlen(name), allowed);
}

void check_contract(const fw_plugin* plugin) {
  require(plugin != nullptr && FW_HAS(plugin, fw_plugin, oldest_host), "its entry point returns no valid fw_plugin");
  require(plugin->oldest_host <= FW_HOST_VERSION,
          fmt::format("it needs a newer Foldwise (host version {}; this is {})", plugin->oldest_host, FW_HOST_VERSION));
  require(FW_HAS(plugin, fw_plugin, open) && plugin->open != nullptr, "its fw_plugin has no open function");
}

void check_contract(const fw_component* component) {
  require(component != nullptr && FW_HAS(component, fw_component, query),
          "a component is missing or states too small a size");
  require(is_component_name(component->name) && component->kind != nullptr,
          "a component needs a kind, and a name made of letters, digits and . _ + -");
  require(component->configure != nullptr && component->release != nullptr && component->query != nullptr,
          fmt::format("{} lacks configure, release or query", component->name));
  require(component->parameter_count == 0 || (component->parameter_count > 0 && component->parameters != nullptr),
          fmt::format("{} counts parameters that it does not list", component->name));
  for (std::int64_t index = 0; index < component->parameter_count; ++index) {
    check_parameter(*component, component->parameters[index]);
  }
  for (const ComponentKind& kind : component_kinds) {
    check_table(*component, kind.interface, kind.name == component->kind);
    for (const TableShape& extension : kind.extensions) check_table(*component, extension, false);
  }
  if (std::string_view(component->kind) == "step") check_step(*component);
}

}  // namespace foldwise
