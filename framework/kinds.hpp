// One descriptor for each kind of component. The loader, the engine, the validator, `plugin new`, the help and the
// completion all read it.
#pragma once

#include <foldwise/abi.h>

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

/// The least that a C table must hold, as its first version had it: its size, then `numbers` 64-bit integers, then
/// `functions` pointers that must not be null.
struct TableShape {
  const char* id;
  std::size_t functions;
  std::size_t numbers = 0;
  const char* listed_as = nullptr;  ///< The extension's name in `plugin describe`, or null to leave it out.
};

/// Where components of a kind are called. This decides what workers must load, and what the journal's keys cover.
enum class CalledBy {
  studies,     ///< In the main process. Only the study's own loss is also called in tasks.
  tasks,       ///< By every task that names it.
  components,  ///< Also from inside any task, by a component that asks the host for the service.
};

struct ComponentKind {
  std::string_view name;  ///< Its template is sdk/template/NAME.cpp.
  TableShape interface;   ///< Every component of the kind has this table.
  std::span<const TableShape> extensions{};
  CalledBy called_by = CalledBy::studies;
  bool declares_tasks = false;  ///< It must say whether it suits regression, two classes or more.
};

inline constexpr std::array<TableShape, 12> model_extensions{{{FW_MODEL_PATH, 1, 0, "path"},
                                                              {FW_MODEL_FOLDS, 1, 0, "folds"},
                                                              {FW_MODEL_SEARCH, 1, 0, "search"},
                                                              {FW_MODEL_PORTFOLIO, 1, 0, "portfolio"},
                                                              {FW_MODEL_STATE, 2, 1, "save"},
                                                              {FW_SPARSE, 1, 0, "sparse"},
                                                              {FW_MODEL_BLEND, 1, 0, "blend"},
                                                              {FW_MODEL_FACTS, 1},
                                                              {FW_MODEL_MEMORY, 1},
                                                              {FW_MODEL_TIME, 1},
                                                              {FW_MODEL_STANDARD_ERRORS, 1},
                                                              {FW_MODEL_QUANTILES, 1, 1, "quantiles"}}};
inline constexpr std::array<TableShape, 4> step_extensions{
    {{FW_STEP_STATE, 2, 1, "save"}, {FW_SPARSE, 1, 0, "sparse"}, {FW_STEP_TRAINING, 1}, {FW_STEP_INVERSE, 1}}};
inline constexpr std::array<TableShape, 3> loss_extensions{
    {{FW_LOSS_RULE, 1, 0, "rule"}, {FW_LOSS_DOMAIN, 1, 0, "domain"}, {FW_LOSS_OBJECTIVE, 1, 0, "objective"}}};
inline constexpr std::array<TableShape, 1> generator_extensions{{{FW_GENERATOR_SETS, 1, 0, "sets"}}};
inline constexpr std::array<TableShape, 1> planner_extensions{{{FW_PLAN, 1}}};

/// In the order in which they are listed.
inline constexpr auto component_kinds = std::to_array<ComponentKind>({
    {"model", {FW_MODEL, 3}, model_extensions, CalledBy::tasks, true},
    {"step", {FW_STEP, 4}, step_extensions, CalledBy::tasks, true},
    {"search", {FW_SEARCH, 5}},
    {"loss", {FW_LOSS, 2}, loss_extensions, CalledBy::studies, true},
    {"splitter", {FW_SPLITTER, 1}, {}, CalledBy::components},
    {"criterion", {FW_CRITERION, 1}},
    {"estimator", {FW_ESTIMATOR, 1}, planner_extensions},
    {"comparison", {FW_COMPARISON, 1}, planner_extensions},
    {"generator", {FW_GENERATOR, 3}, generator_extensions},
});

/// Null for a kind that this host does not know. Such a component is loaded and listed, but never called.
constexpr const ComponentKind* find_kind(std::string_view name) {
  for (const ComponentKind& kind : component_kinds) {
    if (kind.name == name) return &kind;
  }
  return nullptr;
}

inline std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  for (const ComponentKind& kind : component_kinds) names.emplace_back(kind.name);
  return names;
}

}  // namespace foldwise
