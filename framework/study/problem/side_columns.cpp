#include "study/problem/side_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "registry/ranges.hpp"
#include "text/numbers.hpp"
#include "text/parameters.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

void require_in_range(const Data& data, Index side, const Parameter& parameter, const std::string& owner) {
  if (parameter.range.low == -infinity && parameter.range.high == infinity) return;
  const Feature& column = data.schema.sides[side].column;
  if (column.content == Content::date) {
    throw InvalidInput(fmt::format("the {}= of {} needs numbers, but column {} holds dates. Name another column.",
                                   parameter.name, owner, in_quotes(column.name)));
  }
  for (Index row = 0; row < data.row_count(); ++row) {
    const double cell = data.sides.at(row, side);
    if (!column.categorical && contains(parameter.range, cell)) continue;
    throw InvalidInput(fmt::format(
        "the {}= of {} needs {} in every row, but column {} has {} in row {}{}.\nCorrect or remove such rows, or name "
        "another column.",
        parameter.name, owner, allowed_values({.range = parameter.range}), in_quotes(column.name),
        column.categorical ? in_quotes(column.levels[static_cast<Index>(cell)]) : exact_text(cell),
        data.row_numbers.empty() ? row + 1 : data.row_numbers[row], row < data.own_rows ? "" : " of the test file"));
  }
}

}  // namespace

void require_side_columns(const Data& data, std::span<const Parameter> parameters, const Setting& setting,
                          const std::string& owner) {
  for (const Parameter& parameter : parameters) {
    if (parameter.type != ParameterType::column || !setting.has(parameter.name)) continue;
    const std::string& name = setting.text(parameter.name);
    const auto side = std::ranges::find(data.schema.sides, name, &Side::key);
    if (side == data.schema.sides.end()) {
      throw InvalidInput(
          fmt::format("the {}= of {} names {}, which is no side column of these data. Simulated data have none; a "
                      "program reads its own with Registry::roles_for.",
                      parameter.name, owner, in_quotes(name)));
    }
    require_in_range(data, side - data.schema.sides.begin(), parameter, owner);
  }
}

}  // namespace foldwise
