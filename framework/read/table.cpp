#include "read/table.hpp"

#include <fmt/core.h>

#include <foldwise/errors.hpp>

#include "options/messages.hpp"
#include "text/names.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {

std::string Table::place(Index row, Index column) const {
  return fmt::format("{}, {} {}, column {}", source, lines.empty() || sheet ? "row" : "line", line(row),
                     in_quotes(names[column]));
}

std::string Table::quote(Index row, Index column) const {
  return place(row, column) + ": " + in_quotes(columns[column].word(row).value_or(""));
}

Index TableHeader::find(std::string_view name) const {
  const std::string wanted = normalized(name);
  for (Index column = 0; column < width(); ++column) {
    if (names[column] == name || names[column] == wanted) return column;
  }
  const std::string lower = folded_case(single_spaced(name));
  Indices alike;
  for (Index column = 0; column < width(); ++column) {
    if (folded_case(single_spaced(names[column])) == lower) alike.push_back(column);
  }
  return alike.size() == 1 ? alike[0] : -1;
}

Index TableHeader::require(const std::string& name, std::string_view option) const {
  if (const Index column = find(name); column >= 0) return column;
  const double number = name.find_first_not_of("0123456789") == std::string::npos ? parse_number(name).value_or(0) : 0;
  if (number >= 1 && number <= static_cast<double>(width())) return static_cast<Index>(number) - 1;
  if (!named) {
    throw InvalidInput(
        compose("{} {}: no header was found in {}.\nGive a column's number, from 1 to {}, or pass [header yes].",
                option, name, source, width()));
  }
  throw InvalidInput(fmt::format("{} in {}: {}", option, source, unknown_name("column", name, names)));
}

}  // namespace foldwise
