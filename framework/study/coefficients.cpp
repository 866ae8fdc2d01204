#include "study/coefficients.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "text/words.hpp"

namespace foldwise {
namespace {

/// Appends underscores to a repeated name, since the names become JSON keys. A feature may be called "intercept".
NamedNumbers with_distinct_names(NamedNumbers numbers) {
  std::set<std::string> seen;
  for (auto& number : numbers) {
    while (!seen.insert(number.first).second) number.first += '_';
  }
  return numbers;
}

NamedNumbers standardized(const NamedNumbers& coefficients, std::span<const double> deviations) {
  NamedNumbers products;
  for (std::size_t index = 0; index < deviations.size(); ++index) {
    if (std::isfinite(deviations[index]))
      products.emplace_back(coefficients[index].first, coefficients[index].second * deviations[index]);
  }
  return products;
}

/// Why a model's standard errors would mislead in this study; empty if nothing speaks against them.
std::string obstacle_to_standard_errors(const Data& data, const Procedure& procedure) {
  if (!data.groups.empty()) return "they would take the rows of a group to be independent";
  if (!data.times.empty()) return "they would take rows that follow each other in time to be independent";
  if (std::ranges::any_of(data.weights, [](double weight) { return weight != 1; }))
    return "they depend on whether a weight is a count, a precision or an importance";
  for (const StepUse& step : procedure.steps.uses) {
    if (!step.component->has(can::on_target))
      return fmt::format("they would ignore what the step {} learned from the same rows", step.label);
  }
  return {};
}

/// Lists at most five names, to keep a footnote short: "a, b, c, d and 7 more".
std::string first_few(std::vector<std::string> names) {
  constexpr std::size_t most = 5;
  if (const std::size_t count = names.size(); count > most) {
    names.resize(most - 1);
    names.push_back(fmt::format("{} more", count - names.size()));
  }
  return listing(names, "and");
}

/// Copies the standard errors to the result, under the distinct names of their coefficients. Returns the names of the
/// coefficients that are 0 and have no standard error, such as a category's reference level.
std::vector<std::string> match_standard_errors(const FitCell::Details& fit, FitResult& result) {
  std::vector<std::string> held;
  const NamedNumbers& errors = fit.scales.errors.values;
  auto next = errors.begin();
  for (std::size_t index = 0; index < fit.coefficients.size(); ++index) {
    const auto& [name, value] = result.coefficients[index];
    if (next != errors.end() && next->first == fit.coefficients[index].first) {
      result.standard_errors.emplace_back(name, next++->second);
    } else if (value == 0) {
      held.push_back(name);
    }
  }
  return held;
}

std::vector<std::string> filled_features(const Data& data) {
  std::vector<std::string> names;
  for (const Feature& feature : data.schema.features) {
    if (feature.has_gaps && !feature.categorical) names.push_back(feature.name);
  }
  return names;
}

}  // namespace

void describe_coefficients(const Problem& problem, const Procedure& procedure, const FitCell::Details& fit,
                           FitResult& result) {
  result.coefficients = with_distinct_names(fit.coefficients);
  result.standardized_coefficients = standardized(result.coefficients, fit.scales.deviations);

  std::vector<std::string>& notes = result.coefficient_notes;
  notes = fit.scales.errors.remarks;
  if (fit.scales.errors.values.empty() && notes.empty()) return;
  if (const std::string obstacle = obstacle_to_standard_errors(problem.data(), procedure); !obstacle.empty()) {
    notes = {fmt::format("There are no standard errors, since {}.", obstacle)};
    return;
  }
  if (fit.scales.errors.values.empty()) return;
  if (const std::vector<std::string> held = match_standard_errors(fit, result); !held.empty()) {
    notes.push_back(
        fmt::format("Held at 0, and so without a standard error: {}. The other levels of a category are measured from "
                    "such a level, and columns that explain such a column carry its effect too.",
                    first_few(held)));
  }
  if (procedure.grid.settings.size() > 1 || procedure.grid.has_range()) {
    notes.emplace_back(
        "The same rows chose the setting. The standard errors ignore that choice, so the coefficients are less certain "
        "than they look.");
  }
  const std::vector<std::string> filled = filled_features(problem.data());
  if (!filled.empty() && !procedure.model().has(can::gaps)) {
    notes.push_back(fmt::format("The gaps in {} were filled with medians, which the standard errors take as measured.",
                                first_few(filled)));
  }
}

}  // namespace foldwise
