#include "validator/step_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace foldwise {
namespace {

/// Sorts a number from about -2 to 2 into one of `count` bands.
Index band_of(double value, Index count) {
  return std::clamp<Index>(std::lround(std::floor((value + 2) / 4 * static_cast<double>(count))), 0, count - 1);
}

/// Each text has a word that depends on the cell's number, a common word, and a word that only one other row has.
void make_texts(Specimen& specimen) {
  static constexpr std::array<const char*, 5> verdicts{"Awful", "poor", "très moyen", "good", "EXCELLENT"};
  static constexpr std::array<const char*, 3> things{"service", "food and wine", "room"};
  std::vector<std::string> texts;
  for (Index cell = 0; cell < std::ssize(specimen.features); ++cell) {
    const Index row = cell / specimen.columns;
    texts.push_back(fmt::format("{} {}, says guest{}.",
                                verdicts[band_of(specimen.features[cell], std::ssize(verdicts))],
                                things[cell % things.size()], row / 2));
  }
  specimen.texts = TextCells(std::move(texts));
  specimen.features.clear();
}

void make_category(Specimen& specimen, Index column, Index levels) {
  specimen.set_column(column, [&](Index row, double value) {
    return static_cast<double>(row < 2 * levels ? row % levels : band_of(value, levels));
  });
  specimen.declare_category(column, levels);
}

void expand_categories(Specimen& specimen) {
  std::vector<Heading> headings;
  for (const Heading& given : specimen.headings()) {
    if (given.kind != FW_COLUMN_CATEGORY) headings.push_back(given);
    for (Index level = 0; level < given.level_count; ++level)
      headings.push_back({fmt::format("{}={}", given.name, level), given.source, FW_COLUMN_INDICATOR});
  }
  std::vector<double> cells;
  for (Index at = 0; at < std::ssize(specimen.features); ++at) {
    const Heading& given = specimen.headings()[at % specimen.columns];
    if (given.kind != FW_COLUMN_CATEGORY) cells.push_back(specimen.features[at]);
    for (Index level = 0; level < given.level_count; ++level)
      cells.push_back(specimen.features[at] == static_cast<double>(level) ? 1 : 0);
  }
  specimen.features = std::move(cells);
  specimen.set_headings(std::move(headings));
}

void give_target(Specimen& specimen) {
  specimen.features = specimen.targets;
  specimen.set_headings({{"y", "y"}});
}

}  // namespace

Specimen step_rows(const Component& step, Specimen numbers, const StepRowOptions& options) {
  Specimen specimen = std::move(numbers);
  if (step.has(can::on_text)) make_texts(specimen);
  if (step.has(can::on_dates)) {
    for (double& cell : specimen.features) cell = std::round(1.7e9 + 3e7 * cell);
  }
  const Index first_category = step.has(can::on_numbers) ? 2 : 0;
  for (Index column = first_category; step.has(can::on_categories) && column < specimen.columns; ++column)
    make_category(specimen, column, column == first_category ? options.levels : std::min<Index>(options.levels, 3));

  if (options.alter) options.alter(specimen);
  if (step.has(can::on_categories) && !step.has(can::categories)) expand_categories(specimen);
  if (step.has(can::on_target)) give_target(specimen);
  return specimen;
}

std::optional<Specimen> step_rows(const Component& step, const Excerpt& excerpt) {
  Specimen specimen(excerpt);
  if (step.has(can::on_target)) give_target(specimen);
  if (step.has(can::on_target) || step.has(can::on_numbers))
    return specimen.columns > 0 ? std::optional(specimen) : std::nullopt;
  for (const Excerpt::RawColumn& column : excerpt.raw_columns) {
    if (!(step.has(can::on_text) && !column.texts.empty()) && !(step.has(can::on_dates) && column.is_date)) continue;
    specimen.features = column.cells;
    specimen.texts = TextCells(column.texts);
    specimen.set_headings({{column.name, column.name}});
    return specimen;
  }
  return std::nullopt;
}

}  // namespace foldwise
