#include "study/tuning/step_plan.hpp"

#include <algorithm>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "pipeline/step_columns.hpp"
#include "registry/blend_handle.hpp"
#include "registry/portfolio.hpp"
#include "study/problem/side_columns.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool lists(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// Removes `on=` or `for=`, which the host reads and the plugin does not, from a step's spec. Returns its names.
std::vector<std::string> take_names(Spec& spec, std::string_view key) {
  const std::string list = spec.values_of(key);
  std::erase_if(spec.assignments, [&](const Spec::Assignment& one) { return one.key == key; });
  std::vector<std::string> names;
  for (const std::string_view name : cut_unescaped(list, ',')) {
    if (!list.empty()) names.push_back(normalized(unescape(trim(name))));
  }
  return names;
}

void require_task(const Data& data, const Component& step) {
  const auto [task, capability] = task_of(data);
  if (step.has(capability) && !(step.has(can::on_target) && data.class_count() > 0)) return;
  throw InvalidInput(
      compose("the step {} does not apply to {}, which is what the target {} was taken for.\nLeave it out, or check "
              "[task].",
              step.name(), task, in_quotes(data.schema.target)));
}

/// `wanted`, or the first of wanted2, wanted3... that is not in `taken`. Adds the result to `taken`.
std::string free_label(const std::string& wanted, std::vector<std::string>& taken) {
  std::string label = wanted;
  for (int copy = 2; lists(taken, label); ++copy) label = wanted + std::to_string(copy);
  return taken.emplace_back(label);
}

std::vector<Value> qualified(const StepUse& step, std::vector<Value> values) {
  for (Value& value : values) value.name = qualified_name(step, value.name);
  return values;
}

Setting joined(Setting first, const std::vector<Value>& further) {
  first.values.insert(first.values.end(), further.begin(), further.end());
  return first;
}

/// Multiplies the search by the `grid` of one more step, whose parameters start at `first_parameter`.
void add_grid(const StepUse& step, const Grid& grid, const Parameter* first_parameter, StepSearch& search) {
  for (Axis axis : grid.axes) {
    axis.parameter = first_parameter + (axis.parameter - step.component->description().parameters.data());
    axis.values = qualified(step, std::move(axis.values));
    search.axes.push_back(std::move(axis));
  }
  require_few_settings(*step.component, std::ssize(search.settings) * std::ssize(grid.settings));
  for (const Setting& earlier : std::exchange(search.settings, {})) {
    for (const Setting& own : grid.settings) search.settings.push_back(joined(earlier, qualified(step, own.values)));
  }
}

}  // namespace

Grid StepSearch::before(const Component& model, std::vector<Grid> grids) const {
  if (uses.empty()) return std::move(grids.front());
  Grid whole{.axes = axes, .entries = grids.front().entries};
  for (std::size_t index = 0; index < settings.size(); ++index) {
    for (const Setting& own : grids[index % grids.size()].settings)
      whole.settings.push_back(joined(settings[index], own.values));
    require_few_settings(model, std::ssize(whole.settings));
  }
  const std::vector<Axis> own = grids.size() == 1 ? grids.front().axes : union_of(model, std::move(grids)).axes;
  whole.axes.insert(whole.axes.end(), own.begin(), own.end());
  return whole;
}

StepPlan::StepPlan(const Study& study, std::vector<std::string> labels, const std::vector<std::string>& model_names)
    : study_(study), labels_(std::move(labels)) {
  for (const std::string& text : study.problem.options().steps) entries_.push_back(parse(text, model_names));
}

StepPlan::Entry StepPlan::parse(const std::string& text, const std::vector<std::string>& model_names) const {
  const Data& data = study_.problem.data();
  Spec spec = parse_spec(text);
  std::vector<std::string> on = take_names(spec, "on");
  const std::vector<std::string> models = take_names(spec, "for");
  const Component& step = study_.problem.catalog()->at("step", spec.name);
  require_task(data, step);
  for (std::string& name : on) name = name_of_column(data, name);
  if (step.has(can::on_target)) {
    std::erase(on, data.schema.target);
    if (!on.empty()) {
      throw InvalidInput(fmt::format("the step {} works on the target, {}, and not on {}. Leave out its on=.",
                                     spec.name, in_quotes(data.schema.target), in_quotes(on.front())));
    }
  }
  for (const std::string& name : models) {
    if (name == defaults::baseline)
      throw InvalidInput("the baseline ignores the features and takes no steps. Take it out of for=.");
    if (name == defaults::blend && !lists(model_names, name))
      throw InvalidInput("blend takes no steps of its own. In for=, name the models that it mixes.");
    if (!lists(model_names, name)) {
      throw InvalidInput(
          fmt::format("the for= of the step {} names an {}", spec.name, unknown_name("model", name, model_names)));
    }
  }
  return {SearchSpace(step, spec), spec.label, on, models};
}

std::vector<StepPlan::Entry> StepPlan::implied_by(const std::vector<Entry>& typed) const {
  std::vector<Entry> implied;
  for (const auto& [content, name] :
       {std::pair(Content::text, defaults::text_step), std::pair(Content::date, defaults::date_step)}) {
    std::vector<std::string> left;
    for (const Feature& feature : study_.problem.data().schema.features) {
      const auto takes = [&](const Entry& one) {
        return works_on(one.space.component(), feature) && (one.on.empty() || lists(one.on, feature.name));
      };
      if (feature.content == content && std::ranges::none_of(typed, takes)) left.push_back(feature.name);
    }
    if (!left.empty()) implied.push_back({.space = study_.problem.catalog()->search("step", name), .on = left});
  }
  return implied;
}

StepSearch StepPlan::search_for(const Component& model, const std::string& label) const {
  if (model.name() == defaults::baseline || is_blend(model) || model.guest() != nullptr) return {};
  std::vector<Entry> chosen;
  std::ranges::copy_if(entries_, std::back_inserter(chosen), [&](const Entry& one) {
    return one.models.empty() || lists(one.models, label) ||
           (lists(one.models, model.name()) && !lists(labels_, model.name()));
  });
  // The user's steps get their labels first, so that a clash renames an implied step. The implied steps run first.
  std::vector<Entry> implied = implied_by(chosen);
  std::vector<std::string> labels;
  for (std::vector<Entry>* entries : {&chosen, &implied}) {
    for (Entry& one : *entries)
      one.label = free_label(one.label.empty() ? one.space.component().name() : one.label, labels);
  }
  chosen.insert(chosen.begin(), implied.begin(), implied.end());

  StepSearch search;
  std::vector<Parameter> parameters;
  for (const Entry& one : chosen) {
    const StepUse& use = search.uses.emplace_back(StepUse{&one.space.component(), one.label, one.on});
    for (Parameter parameter : use.component->description().parameters) {
      parameter.name = qualified_name(use, parameter.name);
      if (!parameter.active_when.empty()) parameter.active_when = qualified_name(use, parameter.active_when);
      parameters.push_back(std::move(parameter));
    }
  }
  search.parameters = std::make_shared<const std::vector<Parameter>>(std::move(parameters));

  const Call call(study_.problem.services());
  const Parameter* first_parameter = search.parameters->data();
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    const Component& step = chosen[index].space.component();
    const Grid grid = chosen[index].space.grid(nullptr, call);
    for (const Setting& setting : grid.settings) {
      configure(step, setting, call);
      require_side_columns(study_.problem.data(), step.description().parameters, setting, "the step " + step.name());
    }
    add_grid(search.uses[index], grid, first_parameter, search);
    first_parameter += step.description().parameters.size();
  }
  return search;
}

std::string step_text(const StepUse& step) {
  std::vector<std::string> names;
  std::ranges::transform(step.on, std::back_inserter(names), in_quotes);
  return names.empty() ? step.label : step.label + " on " + listing(names, "and");
}

}  // namespace foldwise
