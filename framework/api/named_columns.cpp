// The columns that the specs of a study name. They must be known before its data are read.
#include <fmt/core.h>

#include <algorithm>

#include "api/spelling.hpp"
#include "registry/catalog.hpp"
#include "text/spec.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::vector<std::string> items_of(std::string_view list) {
  std::vector<std::string> items;
  for (const std::string_view item : cut_unescaped(list, ',')) {
    if (!item.empty()) items.push_back(unescape(item));
  }
  return items;
}

/// The values that the spec gives the parameter, or else its defaults.
std::vector<std::string> values_in(const Spec& spec, const Parameter& parameter) {
  if (const std::string typed = spec.values_of(parameter.name); !typed.empty()) return items_of(typed);
  return items_of(parameter.default_search.empty() ? parameter.default_value : parameter.default_search);
}

/// Whether some setting of the spec has that parameter.
bool may_be_active(const Component& component, const Spec& spec, const Parameter& parameter) {
  for (const Parameter& earlier : component.description().parameters) {
    if (!parameter.active_when.starts_with(earlier.name + '=') || earlier.type != ParameterType::choice) continue;
    return std::ranges::any_of(values_in(spec, earlier), [&](const std::string& value) {
      return is_active(parameter, Setting{{Value{.name = earlier.name, .text = value}}});
    });
  }
  return true;
}

class ColumnCollector {
 public:
  ColumnCollector(const Catalog& catalog, Roles roles) : catalog_(catalog), roles_(std::move(roles)) {}

  /// A component that does not exist is left for the study to refuse.
  void visit(std::string_view kind, const std::string& text) {
    const Spec spec = parse_spec(text);
    const Component* component = catalog_.find(kind, spec.name);
    if (component == nullptr) return;
    const auto place = [&](std::string_view key) { return fmt::format("{}= of the {} {}", key, kind, spec.name); };
    for (const Parameter& parameter : component->description().parameters) {
      if (parameter.type == ParameterType::column && may_be_active(*component, spec, parameter))
        add(values_in(spec, parameter), place(parameter.name), roles_.sides);
    }
    if (kind != "step") return;
    const std::vector<std::string> columns = items_of(spec.values_of("on"));
    if (component->has(can::on_text)) {
      add(columns, place("on"), roles_.text);
      roles_.all_text |= columns.empty();
    } else if (component->has(can::on_dates)) {
      add(columns, place("on"), roles_.dates);
      roles_.all_dates |= columns.empty();
    }
  }

  [[nodiscard]] const Roles& roles() const { return roles_; }

 private:
  void add(const std::vector<std::string>& columns, const std::string& named_by, std::vector<std::string>& role) {
    for (const std::string& column : columns) {
      if (std::ranges::find(role, column) != role.end()) continue;
      role.push_back(column);
      roles_.named_by.emplace(column, named_by);
    }
  }

  const Catalog& catalog_;
  Roles roles_;
};

}  // namespace

Roles Registry::roles_for(const StudyOptions& study, Roles roles) const {
  return with_spelled_errors([&] {
    ColumnCollector collector(*catalog_, std::move(roles));
    for (const std::string& spec : study.steps) collector.visit("step", spec);
    for (const std::string& spec : study.models) collector.visit("model", spec);
    collector.visit("loss", study.loss);
    for (const std::string& spec : study.metrics) collector.visit("loss", spec);
    collector.visit("splitter", study.split);
    collector.visit("splitter", study.inner);
    return collector.roles();
  });
}

}  // namespace foldwise
