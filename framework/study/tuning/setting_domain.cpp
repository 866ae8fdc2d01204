#include "study/tuning/setting_domain.hpp"

#include <unordered_map>
#include <unordered_set>

namespace foldwise {
namespace {

/// The axis's values without repeats. Numbers are sorted, and other values keep their order.
std::vector<Value> distinct_values(const Axis& axis) {
  std::vector<Value> values;
  std::unordered_set<std::string> seen;
  std::ranges::copy_if(axis.values, std::back_inserter(values),
                       [&](const Value& value) { return seen.insert(value.text).second; });
  if (!std::isnan(axis.low)) std::ranges::sort(values, {}, &Value::number);
  return values;
}

Dimension dimension_of(const Axis& axis, const std::vector<Value>& values) {
  const Parameter& parameter = *axis.parameter;
  if (axis.is_range) {
    return {.name = parameter.name,
            .low = axis.low,
            .high = axis.high,
            .logarithmic = axis.logarithmic,
            .integer = parameter.type == ParameterType::integer};
  }
  Dimension dimension{.name = parameter.name, .kind = Dimension::Kind::choice, .count = std::ssize(values)};
  if (std::isnan(axis.low)) return dimension;
  dimension.kind = Dimension::Kind::list;
  std::ranges::transform(values, std::back_inserter(dimension.numbers), &Value::number);
  return dimension;
}

}  // namespace

SettingDomain::SettingDomain(const Procedure& procedure, const Grid& grid, Index split_count)
    : domain_{.split_count = split_count} {
  for (const auto* parameters : {procedure.steps.parameters.get(), &procedure.model().description().parameters}) {
    for (const Parameter& parameter : *parameters) {
      const auto axis = std::ranges::find(grid.axes, &parameter, &Axis::parameter);
      if (axis != grid.axes.end() && grid.uses(*axis)) add(*axis);
    }
  }
  if (!grid.has_range()) list(grid.settings);
}

void SettingDomain::add(const Axis& axis) {
  Slot slot{axis.parameter, distinct_values(axis)};
  if (slot.values.size() > 1 || axis.by_entry) {
    slot.dimension = std::ssize(domain_.dimensions);
    Dimension dimension = dimension_of(axis, slot.values);
    find_parent(*axis.parameter, dimension);
    domain_.dimensions.push_back(std::move(dimension));
  }
  slots_.push_back(std::move(slot));
}

void SettingDomain::find_parent(const Parameter& parameter, Dimension& dimension) const {
  for (const Slot& earlier : slots_) {
    if (earlier.dimension < 0 || domain_.dimensions[earlier.dimension].kind == Dimension::Kind::range ||
        !parameter.active_when.starts_with(earlier.parameter->name + '='))
      continue;
    dimension.parent = earlier.dimension;
    for (Index position = 0; position < std::ssize(earlier.values); ++position) {
      if (is_active(parameter, {{earlier.values[position]}})) dimension.parent_positions.push_back(position);
    }
  }
}

void SettingDomain::list(const std::vector<Setting>& settings) {
  domain_.listed.assign(settings.size(), Point(domain_.dimensions.size(), undefined));
  for (const Slot& slot : slots_) {
    if (slot.dimension < 0) continue;
    std::unordered_map<std::string_view, double> positions;
    for (const Value& value : slot.values) positions.emplace(value.text, positions.size());
    for (std::size_t index = 0; index < settings.size(); ++index) {
      if (const Value* value = settings[index].find(slot.parameter->name))
        domain_.listed[index][slot.dimension] = positions.at(value->text);
    }
  }
}

Setting SettingDomain::setting_at(const Point& point) const {
  Setting setting;
  for (const auto& [parameter, values, dimension] : slots_) {
    if (!is_active(*parameter, setting)) continue;
    const double coordinate = dimension < 0 ? 0 : point[dimension];
    if (std::isnan(coordinate)) {
      if (!parameter->default_value.empty())
        setting.values.push_back(parse_values(*parameter, parameter->default_value).front());
    } else if (dimension >= 0 && domain_.dimensions[dimension].kind == Dimension::Kind::range) {
      setting.values.push_back(numeric_value(*parameter, coordinate));
    } else {
      setting.values.push_back(values[static_cast<std::size_t>(coordinate)]);
    }
  }
  return setting;
}

}  // namespace foldwise
