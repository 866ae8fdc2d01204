#include "registry/contract.hpp"

#include <fmt/core.h>
#include <foldwise/abi.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <foldwise/errors.hpp>
#include <string_view>

namespace foldwise {
namespace {

/// A table of version 1: its size, then `first` other words, then `functions` pointers that must be set.
struct TableShape {
  std::string_view kind;  ///< The kind that must have it; empty for an extension.
  const char* id;
  std::size_t functions;
  std::size_t first = 0;
};

constexpr std::array<TableShape, 14> table_shapes{{{"model", FW_MODEL, 3},
                                                   {"loss", FW_LOSS, 2},
                                                   {"splitter", FW_SPLITTER, 1},
                                                   {"criterion", FW_CRITERION, 1},
                                                   {"estimator", FW_ESTIMATOR, 1},
                                                   {"comparison", FW_COMPARISON, 1},
                                                   {"generator", FW_GENERATOR, 3},
                                                   {"", FW_MODEL_FACTS, 1},
                                                   {"", FW_MODEL_STATE, 2, 1},
                                                   {"", FW_MODEL_SEARCH, 1},
                                                   {"", FW_MODEL_PATH, 1},
                                                   {"", FW_MODEL_FOLDS, 1},
                                                   {"", FW_LOSS_RULE, 1},
                                                   {"", FW_PLAN, 1}}};

void require(bool holds, std::string_view fault) {
  if (!holds) throw InvalidInput(std::string(fault));
}

void check_table(const fw_component& component, const TableShape& shape) {
  const auto* table = static_cast<const char*>(component.query(&component, shape.id));
  if (table == nullptr) {
    return require(shape.kind != component.kind, fmt::format("{} lacks the table {}", component.name, shape.id));
  }
  const auto word = [table](std::size_t index) {
    std::uint64_t value = 0;
    std::memcpy(&value, table + index * sizeof value, sizeof value);
    return value;
  };
  const std::size_t words = 1 + shape.first + shape.functions;
  require(word(0) >= words * sizeof(std::uint64_t),
          fmt::format("the table {} of {} states a size of only {} bytes", shape.id, component.name, word(0)));
  for (std::size_t index = 1 + shape.first; index < words; ++index) {
    require(word(index) != 0, fmt::format("the table {} of {} lacks a function", shape.id, component.name));
  }
}

void check_parameter(const fw_component& component, const fw_parameter* parameter) {
  require(parameter != nullptr && FW_HAS(parameter, fw_parameter, active_when),
          fmt::format("a parameter of {} is missing or states too small a size", component.name));
  require(is_component_name(parameter->name) && std::string_view(parameter->name) != "label",
          fmt::format("a parameter of {} has no valid name (\"label\" is the host's)", component.name));
  require(parameter->type >= FW_PARAMETER_REAL && parameter->type <= FW_PARAMETER_FILE,
          fmt::format("the parameter {} of {} has an unknown type", parameter->name, component.name));
}

}  // namespace

bool is_component_name(const char* name) {
  const auto allowed = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           std::string_view("._+-").find(letter) != std::string_view::npos;
  };
  return name != nullptr && *name != 0 && std::all_of(name, name + std::strlen(name), allowed);
}

std::span<const std::string> component_kinds() {
  static const std::array<std::string, 7> kinds{"model",     "loss",       "splitter", "criterion",
                                                "estimator", "comparison", "generator"};
  return kinds;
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
  for (const TableShape& shape : table_shapes) check_table(*component, shape);
}

}  // namespace foldwise
