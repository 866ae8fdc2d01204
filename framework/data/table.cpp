#include "data/table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {

std::string Table::spelling(Index row, Index column) const {
  thread_local Fields fields;
  spell(row, fields);
  return std::string(trim(fields.cells[column]));
}

std::optional<std::string> Table::word(Index row, Index column) const {
  const double cell = at(row, column);
  if (!columns[column].numeric) {
    return std::isnan(cell) ? std::nullopt : std::optional(columns[column].words[static_cast<Index>(cell)]);
  }
  std::string text = spelling(row, column);
  return means_missing(text, column) ? std::nullopt : std::optional(std::move(text));
}

std::string Table::place(Index row, Index column) const {
  return fmt::format("{}, {} {}, column {}", file, form.format.empty() ? "row" : "line", line(row),
                     in_quotes(columns[column].name));
}

Index Table::find(std::string_view name) const {
  for (Index column = 0; column < width(); ++column) {
    if (columns[column].name == name) return column;
  }
  const std::string lower = lower_case(trim(name));
  Indices alike;
  for (Index column = 0; column < width(); ++column) {
    if (lower_case(columns[column].name) == lower) alike.push_back(column);
  }
  return alike.size() == 1 ? alike[0] : -1;
}

Index Table::require(const std::string& name, std::string_view option) const {
  if (const Index column = find(name); column >= 0) return column;
  const double number = name.find_first_not_of("0123456789") == std::string::npos ? parse_number(name).value_or(0) : 0;
  if (number >= 1 && number <= static_cast<double>(width())) return static_cast<Index>(number) - 1;
  if (!form.header) {
    throw InvalidInput(
        compose("{} {}: no header was found in {}.\nGive a column's number, from 1 to {}, or pass [header yes].",
                option, name, file, width()));
  }
  throw InvalidInput(fmt::format("{} in {}: {}", option, file, unknown_name("column", name, form.names)));
}

}  // namespace foldwise
