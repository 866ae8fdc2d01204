#include "registry/portfolio.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "registry/guarded_call.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The fault lies with the model's author, so it must not read like a mistake in what the user typed.
void require_valid_entry(const Component& model, const std::string& entry) {
  try {
    std::ignore = SearchSpace(model, parse_entry(model, entry));
  } catch (const InvalidInput& error) {
    std::string_view cause = error.what();
    if (cause.ends_with('.')) cause.remove_suffix(1);
    throw Breach(model, fmt::format("has the faulty entry {} in its portfolio ({})", in_quotes(entry), cause));
  }
}

/// An axis of all the values that the entries give one parameter, with numbers in ascending order. If any entry gives
/// it a range, the axis is a range that spans them all.
std::optional<Axis> joined_axis(const Parameter& parameter, const std::vector<Grid>& entries) {
  std::vector<Value> values;
  std::unordered_set<std::string> seen;
  bool searched = false;
  std::size_t holders = 0;
  const Axis* range = nullptr;
  for (const Grid& entry : entries) {
    const auto axis = std::find_if(entry.axes.begin(), entry.axes.end(),
                                   [&](const Axis& one) { return one.parameter == &parameter; });
    if (axis == entry.axes.end()) continue;
    ++holders;
    if (axis->is_range) range = &*axis;
    searched |= axis->values.size() > 1;
    std::copy_if(axis->values.begin(), axis->values.end(), std::back_inserter(values),
                 [&](const Value& value) { return seen.insert(value.text).second; });
  }
  if (values.empty()) return std::nullopt;
  std::stable_sort(values.begin(), values.end(), [](const Value& a, const Value& b) { return a.number < b.number; });
  if (range != nullptr) values = {values.front(), values.back()};
  Axis axis = axis_of(parameter, std::move(values), false);
  axis.is_range = range != nullptr;
  if (axis.is_range) axis.logarithmic = range->logarithmic && axis.low > 0;
  axis.by_entry = !searched && (axis.values.size() > 1 || holders < entries.size());
  return axis;
}

/// The axes of a whole portfolio: those that the user typed, which all entries share, and then the rest as declared.
std::vector<Axis> joined_axes(const Component& model, const std::vector<Grid>& entries) {
  std::vector<Axis> axes = entries.front().axes;
  std::erase_if(axes, [](const Axis& axis) { return !axis.typed; });
  for (const Parameter& parameter : model.description().parameters) {
    if (std::any_of(axes.begin(), axes.end(), [&](const Axis& axis) { return axis.parameter == &parameter; })) continue;
    if (std::optional<Axis> axis = joined_axis(parameter, entries)) axes.push_back(std::move(*axis));
  }
  return axes;
}

}  // namespace

std::vector<std::string> portfolio_entries(const Component& model, const DataSummary* data, const Context& context) {
  std::vector<std::string> entries;
  const auto* table = model.query<fw_model_portfolio>(FW_MODEL_PORTFOLIO);
  if (table == nullptr || data == nullptr) return entries;
  bridge::Callback keep(context.c(), [&](const char* entry) { entries.push_back(bridge::or_empty(entry)); });
  const auto sink = keep.as<fw_text_sink>();
  guarded_call(model, context, [&] { return table->portfolio(model.c(), context.c(), data, &sink); });
  for (const std::string& entry : entries) require_valid_entry(model, entry);
  return entries;
}

Spec parse_entry(const Component& model, const std::string& entry) {
  Spec spec = parse_spec(entry.empty() ? model.name() : model.name() + ':' + entry);
  if (!spec.label.empty()) throw InvalidInput("only a user can give a label");
  return spec;
}

Grid union_of(const Component& model, std::vector<Grid> entries) {
  Grid whole;
  std::unordered_set<std::string> seen;
  for (Grid& entry : entries) {
    std::erase_if(entry.settings, [&](const Setting& setting) { return !seen.insert(setting_key(setting)).second; });
    whole.settings.insert(whole.settings.end(), entry.settings.begin(), entry.settings.end());
    require_few_settings(model, std::ssize(whole.settings));
  }
  // Entries become equal when the user types the parameters in which they differ.
  std::erase_if(entries, [](const Grid& entry) { return entry.settings.empty(); });
  whole.axes = joined_axes(model, entries);
  whole.entries = std::ssize(entries);
  return whole;
}

}  // namespace foldwise
