// How one of several settings is chosen.
#pragma once

#include "study/tuning/procedure.hpp"
#include "text/ordering.hpp"

namespace foldwise {

/// A candidate for `pick_best`. A NaN value cannot win.
struct Entry {
  const Component* model;
  const Setting* setting;
  double value;
  double standard_error = undefined;
  std::span<const Parameter> step_parameters{};  ///< As in StepSearch.
};

inline Entry entry_of(const Procedure& procedure, const Setting& setting, double value = undefined,
                      double standard_error = undefined) {
  return {&procedure.model(), &setting, value, standard_error, *procedure.steps.parameters};
}

/// Whether both are settings of one model, and `a` is the simpler. The model's parameters decide first, and then those
/// of its steps.
bool is_simpler_than(const Entry& a, const Entry& b);

/// The index of the best entry, or -1 if all are NaN. Ties go to the simpler setting of a model, then to the earlier
/// entry. With `one_se`, it is the simplest setting of the best model that is within one standard error of the best.
Index pick_best(std::span<const Entry> entries, bool higher_is_better, bool one_se = false);

/// The rule of --select: "min", "one-se" or a criterion.
struct SelectRule {
  explicit SelectRule(const Study& study);

  std::string name;
  bool one_se = false;
  std::optional<CriterionHandle> criterion;
};

/// Warns if a chosen value lies at an edge of the values that the user gave, and the parameter's range goes further.
void warn_of_edge(const Study& study, const Procedure& procedure, const Setting& chosen);

}  // namespace foldwise
