#include "registry/search_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "registry/guarded_call.hpp"
#include "registry/portfolio.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

const Parameter& find_parameter(const Component& component, const std::string& name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : component.description().parameters) {
    if (parameter.name == name) return parameter;
    names.push_back(parameter.name);
  }
  throw InvalidInput(unknown_name("parameter", name, names));
}

/// The `index`-th combination of the axes' values. The setting lists its values in the order of declaration.
Setting combination(const Component& component, const std::vector<Axis>& axes, Index index) {
  std::vector<const Value*> chosen(component.description().parameters.size());
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    chosen[axis->parameter - component.description().parameters.data()] =
        &axis->values[index % std::ssize(axis->values)];
    index /= std::ssize(axis->values);
  }
  Setting setting;
  for (std::size_t place = 0; place < chosen.size(); ++place) {
    if (chosen[place] != nullptr && is_active(component.description().parameters[place], setting)) {
      setting.values.push_back(*chosen[place]);
    }
  }
  return setting;
}

Axis parse_axis(const Parameter& parameter, std::string_view text, bool typed) {
  Axis axis = axis_of(parameter, parse_values(parameter, text), typed);
  axis.is_range = axis.values.size() > 1 && is_range_to_draw_from(parameter, text);
  if (axis.is_range) axis.logarithmic = text.ends_with("log");
  return axis;
}

}  // namespace

bool Axis::is_worth_showing() const {
  if (typed || by_entry || values.size() > 1) return true;
  const std::string& usual = parameter->default_value;
  return !usual.empty() && parameter->type != ParameterType::file &&
         parse_values(*parameter, usual).front().text != values.front().text;
}

bool Grid::has_range() const {
  return std::ranges::any_of(axes, [&](const Axis& axis) { return axis.is_range && uses(axis); });
}

bool Grid::has_typed_search() const {
  return std::ranges::any_of(axes, [](const Axis& axis) { return axis.typed && axis.values.size() > 1; });
}

bool Grid::uses(const Axis& axis) const {
  return std::ranges::any_of(settings, [&](const Setting& setting) { return setting.has(axis.parameter->name); });
}

Axis axis_of(const Parameter& parameter, std::vector<Value> values, bool typed) {
  std::vector<double> numbers;
  for (const Value& value : values) numbers.push_back(value.number);
  Axis axis{&parameter, std::move(values), typed};
  if (std::isnan(numbers.front())) return axis;
  std::sort(numbers.begin(), numbers.end());
  axis.low = numbers.front();
  axis.high = numbers.back();
  // The axis is logarithmic if its middle value is nearer to where geometric spacing would put it than even spacing.
  const std::size_t middle = numbers.size() / 2;
  const double share = static_cast<double>(middle) / static_cast<double>(std::max<std::size_t>(numbers.size() - 1, 1));
  const double if_even = std::lerp(axis.low, axis.high, share);
  const double if_logarithmic = axis.low * std::pow(axis.high / axis.low, share);
  axis.logarithmic = axis.low > 0 && numbers.size() > 2 &&
                     std::abs(numbers[middle] - if_logarithmic) < std::abs(numbers[middle] - if_even);
  return axis;
}

std::string setting_key(const Setting& setting) {
  std::string key;
  for (const Value& value : setting.values) key += value.name + '=' + value.text + '\n';
  return key;
}

void require_few_settings(const Component& component, Index count) {
  if (count <= most_settings) return;
  throw InvalidInput(fmt::format("the search of {} has more than {}. Take fewer values of each parameter.",
                                 component.name(), counted(most_settings, "setting")));
}

SearchSpace::SearchSpace(const Component& component, const Spec& spec) : component_(&component) {
  try {
    for (const auto& [key, values] : spec.assignments) {
      typed_.push_back(parse_axis(find_parameter(component, key), values, true));
    }
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{} {}: {}", component.kind(), component.name(), error.what()));
  }
}

bool SearchSpace::is_typed(const Parameter& parameter) const {
  return std::any_of(typed_.begin(), typed_.end(), [&](const Axis& axis) { return axis.parameter == &parameter; });
}

std::vector<Value> SearchSpace::values_for(const DataSummary& data, const Parameter& parameter,
                                           const Context& context) const {
  std::vector<Value> values;
  const auto* table = component_->query<fw_model_search>(FW_MODEL_SEARCH);
  if (table == nullptr || (parameter.type != ParameterType::real && parameter.type != ParameterType::integer))
    return values;
  bridge::Callback keep(
      context.c(), [&](const char* /*name*/, double number) { values.push_back(numeric_value(parameter, number)); });
  const auto sink = keep.as<fw_number_sink>();
  guarded_call(*component_, context,
               [&] { return table->search(component_->c(), context.c(), parameter.name.c_str(), &data, &sink); });
  return values;
}

bool SearchSpace::depends_on_data() const {
  const std::vector<Parameter>& parameters = component_->description().parameters;
  if (component_->offers(FW_MODEL_PORTFOLIO) && typed_.size() < parameters.size()) return true;
  return component_->offers(FW_MODEL_SEARCH) &&
         std::any_of(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
           return !is_typed(parameter) &&
                  (parameter.type == ParameterType::real || parameter.type == ParameterType::integer);
         });
}

std::vector<Axis> SearchSpace::axes(const DataSummary* data, const Context& context) const {
  std::vector<Axis> all = typed_;
  for (const Parameter& parameter : component_->description().parameters) {
    if (is_typed(parameter)) continue;
    std::vector<Value> values = data != nullptr ? values_for(*data, parameter, context) : std::vector<Value>();
    const std::string& declared = parameter.default_search.empty() ? parameter.default_value : parameter.default_search;
    if (!values.empty()) {
      all.push_back(axis_of(parameter, std::move(values), false));
    } else if (!declared.empty()) {
      all.push_back(parse_axis(parameter, declared, false));
    }
  }
  return all;
}

std::vector<Axis> SearchSpace::axes_of_entry(const std::string& entry) const {
  std::vector<Axis> all = typed_;
  const SearchSpace named(*component_, parse_entry(*component_, entry));
  for (const Axis& axis : named.typed_) {
    if (!is_typed(*axis.parameter)) all.emplace_back(axis).typed = false;
  }
  for (const Parameter& parameter : component_->description().parameters) {
    if (!is_typed(parameter) && !named.is_typed(parameter) && !parameter.default_value.empty())
      all.push_back(axis_of(parameter, parse_values(parameter, parameter.default_value), false));
  }
  return all;
}

Grid SearchSpace::grid(const DataSummary* rows, const Context& context) const {
  DataSummary summary = rows != nullptr ? *rows : DataSummary();
  summary.typed_count = std::ssize(typed_);
  const DataSummary* data = rows != nullptr ? &summary : nullptr;
  const auto grid_of = [this](std::vector<Axis> all) {
    std::vector<Setting> combinations = settings(all);
    return Grid{std::move(all), std::move(combinations)};
  };
  std::vector<Grid> parts;
  for (const std::string& entry : portfolio_entries(*component_, data, context))
    parts.push_back(grid_of(axes_of_entry(entry)));
  return parts.empty() ? grid_of(axes(data, context)) : union_of(*component_, std::move(parts));
}

std::vector<Setting> SearchSpace::settings(const std::vector<Axis>& axes) const {
  Index count = 1;
  for (const Axis& axis : axes) {
    count *= std::ssize(axis.values);
    require_few_settings(*component_, count);
  }
  std::vector<Setting> settings;
  std::unordered_set<std::string> seen;
  for (Index index = 0; index < count; ++index) {
    Setting setting = combination(*component_, axes, index);
    if (seen.insert(setting_key(setting)).second) settings.push_back(std::move(setting));
  }
  return settings;
}

bool is_active(const Parameter& parameter, const Setting& earlier) {
  if (parameter.active_when.empty()) return true;
  const std::vector<std::string> condition = split_at(parameter.active_when, '=');
  const std::vector<std::string> wanted = split_at(condition.back(), ',');
  const Value* value = earlier.find(condition.front());
  return value != nullptr && std::find(wanted.begin(), wanted.end(), value->text) != wanted.end();
}

bool is_simpler(std::span<const Parameter> parameters, const Setting& a, const Setting& b) {
  for (const Parameter& parameter : parameters) {
    const Value* first = a.find(parameter.name);
    const Value* second = b.find(parameter.name);
    if (parameter.simpler == Simpler::neither || first == nullptr || second == nullptr) continue;
    if (first->number < second->number) return parameter.simpler == Simpler::lower;
    if (first->number > second->number) return parameter.simpler == Simpler::higher;
  }
  return false;
}

std::string setting_text(const Setting& setting, const std::vector<Axis>& axes) {
  std::string text;
  for (const Axis& axis : axes) {
    const Value* value = setting.find(axis.parameter->name);
    if (value == nullptr || !axis.is_worth_showing()) continue;
    const bool rounded = axis.parameter->type == ParameterType::real && value->text.size() > 6;
    text +=
        fmt::format("{}{}={}", text.empty() ? "" : " ", value->name, rounded ? short_text(value->number) : value->text);
  }
  return text;
}

}  // namespace foldwise
