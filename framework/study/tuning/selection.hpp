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

/// Whether both are of one model and `a` is simpler: by the model's parameters, or else by those of its steps.
bool is_simpler_than(const Entry& a, const Entry& b);

/// The best entry, or -1. Ties go to the simpler setting of a model, then to the earlier entry. With `one_se`, the
/// simplest setting of the best one's model that is within one standard error of it.
Index pick_best(std::span<const Entry> entries, bool higher_is_better, bool one_se = false);

/// What --select names.
struct SelectRule {
  explicit SelectRule(const Study& study);

  std::string name;
  bool one_se = false;
  std::optional<CriterionHandle> criterion;
};

/// Warns if `chosen` lies at an end of a typed search that could go further.
void warn_of_edge(const Study& study, const Procedure& procedure, const Setting& chosen);

}  // namespace foldwise
