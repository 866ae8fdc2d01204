// From the specs of models and steps to procedures, with every check that can be made before the first fit.
#pragma once

#include "study/tuning/procedure.hpp"

namespace foldwise {

/// What a study tells the planning of its procedures.
struct Brief {
  std::vector<std::string> specs;
  std::span<const Index> rows;  ///< Steps are tried on these, and default searches are sized by them.
  Index smallest_training;      ///< Of the training sets that will be fitted.
  Index largest_training = 0;   ///< If it is not all the `rows`.
  Outputs metric_needs{};
  bool lists_settings = false;  ///< It reports the error of every setting, so a portfolio is not raced.
};

/// One for each spec, with distinct labels, but for those that leave_out_unsuited takes out. Throws InvalidInput for a
/// model, a step or a search that cannot do what the study needs.
std::vector<Procedure> plan_procedures(const Study& study, const Brief& brief);

}  // namespace foldwise
