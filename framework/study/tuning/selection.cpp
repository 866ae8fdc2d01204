#include "study/tuning/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "text/numbers.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {

bool is_simpler_than(const Entry& a, const Entry& b) {
  const std::vector<Parameter>& own = a.model->description().parameters;
  if (a.model != b.model || is_simpler(own, *b.setting, *a.setting)) return false;
  return is_simpler(own, *a.setting, *b.setting) || is_simpler(a.step_parameters, *a.setting, *b.setting);
}

Index pick_best(std::span<const Entry> entries, bool higher_is_better, bool one_se) {
  const Entry* best = nullptr;
  for (const Entry& entry : entries) {
    if (std::isnan(entry.value) || (best != nullptr && is_better(best->value, entry.value, higher_is_better))) continue;
    if (best == nullptr || is_better(entry.value, best->value, higher_is_better) || is_simpler_than(entry, *best))
      best = &entry;
  }
  if (best != nullptr && one_se && !std::isnan(best->standard_error)) {
    const double limit = best->value + (higher_is_better ? -1 : 1) * best->standard_error;
    for (const Entry& entry : entries) {
      if (!std::isnan(entry.value) && !is_better(limit, entry.value, higher_is_better) && is_simpler_than(entry, *best))
        best = &entry;
    }
  }
  return best == nullptr ? -1 : best - entries.data();
}

SelectRule::SelectRule(const Study& study)
    : name(study.problem.options().select.empty() ? "min" : study.problem.options().select), one_se(name == "one-se") {
  if (name == "min" || one_se) return;
  if (const std::string wanted = parse_spec(name).name; study.problem.catalog()->find("criterion", wanted) == nullptr) {
    std::vector<std::string> rules{"min", "one-se"};
    for (const Component& component : study.problem.catalog()->components()) {
      if (component.kind() == "criterion") rules.push_back(component.name());
    }
    throw InvalidInput(unknown_name(compose("[select] rule"), wanted, rules));
  }
  criterion.emplace(study.configure("criterion", name));
}

void warn_of_edge(const Study& study, const Procedure& procedure, const Setting& chosen) {
  for (const Axis& axis : procedure.grid.axes) {
    const Value* value = chosen.find(axis.parameter->name);
    if (!axis.typed || axis.values.size() < 2 || value == nullptr || std::isnan(value->number)) continue;
    const Range& range = axis.parameter->range;
    // A search seldom draws the very end of a range, so the outer 2% count as its edge.
    const double margin = axis.is_range ? 0.02 : 0;
    const double share = axis.is_range && axis.logarithmic
                             ? std::log(value->number / axis.low) / std::log(axis.high / axis.low)
                             : (value->number - axis.low) / (axis.high - axis.low);
    const bool at_bottom = share <= margin && axis.low > range.low;
    if (at_bottom || (share >= 1 - margin && axis.high < range.high)) {
      study.diagnostics.warn(fmt::format("the best {}, {}, is at the edge of its search; try {} values too",
                                         value->name, short_text(value->number), at_bottom ? "lower" : "higher"),
                             procedure.label);
    }
  }
}

}  // namespace foldwise
