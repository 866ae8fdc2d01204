#include "cost_table.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>

namespace foldwise::losses {
namespace {

constexpr std::string_view layout =
    "Write a header such as \"truth,no,yes\", then a line for each true class, such as \"yes,5,0\".";

std::string trimmed(const std::string& text) {
  constexpr const char* blanks = " \t\r";
  const auto first = text.find_first_not_of(blanks);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

/// Quotes protect commas, and a doubled quote stands for itself.
std::vector<std::string> cells_of(const std::string& line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  char previous = ',';
  for (const char letter : line) {
    if (letter == '"') {
      if (!quoted && previous == '"') cells.back() += letter;
      quoted = !quoted;
    } else if (letter == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += letter;
    }
    previous = letter;
  }
  std::transform(cells.begin(), cells.end(), cells.begin(), trimmed);
  return cells;
}

double cost_of(const std::string& cell, const std::string& place) {
  double cost = undefined;
  const char* end = cell.data() + cell.size();
  if (std::from_chars(cell.data(), end, cost).ptr != end || !std::isfinite(cost)) {
    throw InvalidInput(fmt::format("{}: \"{}\" is not a finite number. {}", place, cell, layout));
  }
  return cost;
}

/// Unicode's form C, in which an accented letter has one spelling.
std::string composed(std::string_view name) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, name, sink, nullptr, status);
  return result;
}

void add_name(std::vector<std::string>& names, const std::string& name, const std::string& place) {
  if (std::find(names.begin(), names.end(), name) != names.end()) {
    throw InvalidInput(fmt::format("{}: the class \"{}\" comes twice. Remove one.", place, name));
  }
  names.push_back(name);
}

}  // namespace

CostTable::CostTable(const Value& file) : path_(file.text) {
  std::istringstream lines(file.content);
  Index number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (!trimmed(line).empty()) read_line(line, fmt::format("{}, line {}", path_, number));
  }
  if (costs_.empty()) throw InvalidInput(fmt::format("{} holds no costs. {}", path_, layout));
}

void CostTable::read_line(const std::string& line, const std::string& place) {
  const std::vector<std::string> cells = cells_of(line);
  if (cells.size() < 2) throw InvalidInput(fmt::format("{}: there is no comma. {}", place, layout));
  const auto after_first = std::span(cells).subspan(1);
  if (decisions_.empty()) {
    for (const std::string& name : after_first) add_name(decisions_, composed(name), place);
    return;
  }
  if (after_first.size() != decisions_.size()) {
    throw InvalidInput(
        fmt::format("{}: {} cells, but the header has {}. {}", place, cells.size(), decisions_.size() + 1, layout));
  }
  add_name(truths_, composed(cells.front()), place);
  for (const std::string& cell : after_first) costs_.push_back(cost_of(cell, place));
}

Range CostTable::range() const {
  const auto [lowest, highest] = std::minmax_element(costs_.begin(), costs_.end());
  return {*lowest, *highest};
}

Index CostTable::position(const std::vector<std::string>& names, const char* name, const char* side) const {
  const auto found = std::find(names.begin(), names.end(), composed(name));
  if (found == names.end()) {
    throw InvalidInput(fmt::format("{} has no {} for the class \"{}\", only for {}. Add it, spelled as in the data.",
                                   path_, side, name, fmt::join(names, ", ")));
  }
  return found - names.begin();
}

std::vector<double> CostTable::matrix_for(std::span<const char* const> class_names) const {
  Indices columns;
  for (const char* name : class_names) columns.push_back(position(decisions_, name, "column"));
  std::vector<double> matrix;
  for (const char* name : class_names) {
    const Index row = position(truths_, name, "row");
    for (const Index column : columns) matrix.push_back(costs_[row * std::ssize(decisions_) + column]);
  }
  return matrix;
}

}  // namespace foldwise::losses
