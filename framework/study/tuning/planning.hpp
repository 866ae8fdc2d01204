// From the specs of models and steps to procedures, with every check that can be made before the first fit.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// What plan_procedures needs to know of a study.
struct PlanningOptions {
  std::vector<std::string> specs;
  std::span<const Index> rows;  ///< Steps are tried on these, and default searches are sized by them.
  Index smallest_training;      ///< The size of the smallest training set that will be fitted.
  Index largest_training = 0;   ///< The size of the largest; 0 means all the `rows`.
  Outputs metric_needs{};
  bool lists_settings = false;  ///< The study reports every setting's error, so no race may drop one.
};

/// One procedure for each spec, except those that leave_out_unsuited removes. Their labels are distinct. Throws
/// InvalidInput for a model, a step or a search that cannot do what the study needs.
std::vector<Procedure> plan_procedures(const Study& study, const PlanningOptions& planning);

}  // namespace foldwise
