#include "pipeline/step_use.hpp"

#include <algorithm>

#include "registry/search_space.hpp"

namespace foldwise {

std::string qualified_name(const StepUse& step, const std::string& parameter) { return step.label + '.' + parameter; }

Setting step_setting(const StepUse& step, const Setting& whole) {
  Setting own;
  for (const Parameter& parameter : step.component->description().parameters) {
    if (const Value* value = whole.find(qualified_name(step, parameter.name)))
      own.values.emplace_back(*value).name = parameter.name;
  }
  return own;
}

Setting model_setting(std::span<const StepUse> steps, const Setting& whole) {
  Setting own = whole;
  for (const StepUse& step : steps) {
    for (const Parameter& parameter : step.component->description().parameters) {
      const std::string name = qualified_name(step, parameter.name);
      std::erase_if(own.values, [&](const Value& value) { return value.name == name; });
    }
  }
  return own;
}

bool have_same_steps(std::span<const StepUse> steps, const Setting& a, const Setting& b) {
  return std::ranges::all_of(steps, [&](const StepUse& step) {
    return setting_key(step_setting(step, a)) == setting_key(step_setting(step, b));
  });
}

}  // namespace foldwise
