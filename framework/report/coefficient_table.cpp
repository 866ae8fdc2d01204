#include "report/coefficient_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text/words.hpp"

namespace foldwise {
namespace {

/// Text or gene data give thousands of coefficients, and the first few say nothing. So a long list is cut to those that
/// are not 0, and if need be to the largest of them.
NamedNumbers coefficients_to_show(const NamedNumbers& all, std::vector<std::string>& footnotes) {
  constexpr std::size_t most = 60;
  if (all.size() <= most) return all;
  NamedNumbers shown = all;
  std::erase_if(shown, [](const auto& one) { return one.second == 0; });
  std::string which = "those that are not shown are 0";
  if (shown.size() > most) {
    std::ranges::stable_sort(shown, std::greater(), [](const auto& one) { return std::abs(one.second); });
    shown.resize(most);
    which = fmt::format("these are the {} largest in their columns' own units", most);
  }
  footnotes.push_back(fmt::format("Of {}, {}. The JSON has them all.", counted(std::ssize(all), "coefficient"), which));
  return shown;
}

std::string four_digits_of(const NamedNumbers& numbers, const std::string& name) {
  const std::optional<double> value = lookup(numbers, name);
  return value ? fmt::format("{:.4g}", *value) : "";
}

}  // namespace

void add_coefficients(const FitResult& result, Summary& summary) {
  TextTable table{{{"coefficient"}, {"value", true}, {"standard error", true}, {"standardized", true}}};
  for (const auto& [name, value] : coefficients_to_show(result.coefficients, summary.footnotes)) {
    table.rows.push_back({name, fmt::format("{:.6g}", value), four_digits_of(result.standard_errors, name),
                          four_digits_of(result.standardized_coefficients, name)});
  }
  table.drop_empty_columns();
  summary.tables.push_back(std::move(table));
  if (!result.standardized_coefficients.empty())
    summary.footnotes.emplace_back("A standardized coefficient is the value times its column's standard deviation.");
  summary.footnotes.insert(summary.footnotes.end(), result.coefficient_notes.begin(), result.coefficient_notes.end());
}

}  // namespace foldwise
