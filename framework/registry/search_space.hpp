#pragma once

#include <foldwise/model.hpp>

#include "registry/component.hpp"
#include "registry/values.hpp"
#include "text/spec.hpp"

namespace foldwise {

/// The values to try for one parameter.
struct Axis {
  const Parameter* parameter;
  std::vector<Value> values;
  bool typed;  ///< The user gave these values in the spec, so they are not a default.
  /// The range that the values span, for a search that goes between or beyond them; NaN unless they are numbers.
  double low = undefined;
  double high = undefined;
  bool logarithmic = false;  ///< The values are spaced more nearly geometrically than evenly.
  bool by_entry = false;     ///< It differs between a portfolio's entries, but no entry searches it.
  bool is_range = false;     ///< A search draws from `low` to `high`, and `values` are only those two ends.

  /// Whether a report names its value: it was typed, it is searched, or the model has departed from its default.
  [[nodiscard]] bool is_worth_showing() const;
};

/// The settings of a search for some training rows.
struct Grid {
  std::vector<Axis> axes;         ///< For a portfolio, each axis has the values of all the entries.
  std::vector<Setting> settings;  ///< An axis that is a range contributes only its two ends.
  /// How many distinct entries a portfolio has. With several, `settings` is not the full product of the axes.
  Index entries = 0;

  /// Whether a range has an effect in some of the settings.
  [[nodiscard]] bool has_range() const;
  /// Whether the user gave some parameter several values, or a range.
  [[nodiscard]] bool has_typed_search() const;
  /// Whether some of the settings have that parameter.
  [[nodiscard]] bool uses(const Axis& axis) const;
};

/// A spec, checked against its component: the settings that the user asks for.
class SearchSpace {
 public:
  /// Throws InvalidInput for an unknown parameter or a value out of range.
  SearchSpace(const Component& component, const Spec& spec);

  [[nodiscard]] const Component& component() const { return *component_; }

  /// The model's portfolio for those `rows`, if it has one, and otherwise every combination of `axes`.
  [[nodiscard]] Grid grid(const DataSummary* rows, const Context& context) const;

  /// One axis for each parameter that has values, starting with those that the user typed, in their order. If `data` is
  /// null, a default search that depends on the data falls back to the declared one.
  [[nodiscard]] std::vector<Axis> axes(const DataSummary* data, const Context& context) const;

  /// Every distinct combination of the axes; the last varies fastest. Inactive parameters are left out.
  [[nodiscard]] std::vector<Setting> settings(const std::vector<Axis>& axes) const;

  /// Whether the model may choose the default values of some parameter from the data.
  [[nodiscard]] bool depends_on_data() const;

 private:
  [[nodiscard]] bool is_typed(const Parameter& parameter) const;
  [[nodiscard]] std::vector<Value> values_for(const DataSummary& data, const Parameter& parameter,
                                              const Context& context) const;
  [[nodiscard]] std::vector<Axis> axes_of_entry(const std::string& entry) const;

  const Component* component_;
  std::vector<Axis> typed_;
};

/// The axis of these values, with their range and their spacing.
Axis axis_of(const Parameter& parameter, std::vector<Value> values, bool typed);

/// A text that is equal for two settings exactly if they have the same values.
std::string setting_key(const Setting& setting);

/// Throws InvalidInput if a search has more settings than `most_settings`.
void require_few_settings(const Component& component, Index count);

/// Whether a parameter matters, given the values of those that are declared before it.
bool is_active(const Parameter& parameter, const Setting& earlier);

/// Whether `a` makes a simpler model than `b`. The first parameter that declares a simpler direction, and in which they
/// differ, decides.
bool is_simpler(std::span<const Parameter> parameters, const Setting& a, const Setting& b);

/// "C=1 gamma=0.03": the parameters that were typed or searched, rounded for reading.
std::string setting_text(const Setting& setting, const std::vector<Axis>& axes);

}  // namespace foldwise
