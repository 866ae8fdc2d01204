// How a pipeline's steps are named and set.
//
// One Setting holds the values of a whole pipeline, so that a search treats them all alike. Those of a step come first,
// and carry its label: "pca.components".
#pragma once

#include "registry/step_handle.hpp"

namespace foldwise {

/// A step in front of one model.
struct StepUse {
  const Component* component;
  std::string label;            ///< Unique among the model's steps.
  std::vector<std::string> on;  ///< The columns to work on. If empty, all those of a suitable type.
};

/// The name that a step's parameter has in a pipeline's setting.
std::string qualified_name(const StepUse& step, const std::string& parameter);

/// The step's own values in a pipeline's setting, under their own names.
Setting step_setting(const StepUse& step, const Setting& whole);

/// The values of a pipeline's setting that belong to none of its steps.
Setting model_setting(std::span<const StepUse> steps, const Setting& whole);

/// Whether two settings of a pipeline give its steps the same values, so that one fit of the steps serves both.
bool have_same_steps(std::span<const StepUse> steps, const Setting& a, const Setting& b);

}  // namespace foldwise
