// Tables in memory, and the files that they must be like.
#pragma once

#include <cmath>
#include <deque>
#include <foldwise/host/input_table.hpp>
#include <sstream>

#include "framework/api/fixtures.hpp"

namespace foldwise::testing {

using Words = std::vector<std::string>;

inline std::string cell_text(double number) {
  std::ostringstream text;
  text.precision(17);
  if (!std::isnan(number)) text << number;
  return text.str();
}

/// The value of `cell` for each row.
template <class Cell>
auto column_of(Index rows, const Cell& cell) {
  std::vector<std::conditional_t<std::is_arithmetic_v<decltype(cell(0))>, double, std::string>> cells;
  for (Index row = 0; row < rows; ++row) cells.emplace_back(cell(row));
  return cells;
}

/// Each column as text, with a comma after every cell but the last.
inline std::map<std::string, std::string> cells_of(const InputTable& table, const ReadOptions& options = {}) {
  std::map<std::string, std::string> columns;
  read_columns(table, options,
               [&](const std::string& name, std::span<const double> cells, std::span<const std::string> words) {
                 std::string& text = columns[name];
                 for (const double& cell : cells) {
                   text += &cell == cells.data() ? "" : ",";
                   text += words.empty() || std::isnan(cell) ? cell_text(cell) : words[static_cast<Index>(cell)];
                 }
               });
  return columns;
}

/// The same cells in memory and in a CSV file.
class Twins {
 public:
  Twins& numbers(const std::string& name, std::vector<double> cells) {
    const std::vector<double>& kept = numbers_.emplace_back(std::move(cells));
    table.add_numbers(name, std::ssize(kept), kept.data());
    return in_file(name, kept);
  }

  Twins& words(const std::string& name, const Words& cells) {
    table.add_words(name, cells);
    return in_file(name, cells);
  }

  /// These two are for a column that the test adds to `table` by itself.
  Twins& in_file(const std::string& name, const std::vector<double>& cells) {
    return in_file(name, column_of(std::ssize(cells), [&](Index row) { return cell_text(cells[row]); }));
  }
  Twins& in_file(const std::string& name, const Words& cells) {
    const std::string comma = lines_.empty() ? "" : ",";
    lines_.resize(cells.size() + 1);
    lines_[0] += comma + name;
    for (std::size_t row = 0; row < cells.size(); ++row) lines_[row + 1] += comma + cells[row];
    return *this;
  }

  [[nodiscard]] std::filesystem::path path() const {
    std::string text;
    for (const std::string& line : lines_) text += line + '\n';
    return scratch_.write(text);
  }
  [[nodiscard]] InputTable file() const { return InputTable::of_file(path()); }

  InputTable table;

 private:
  Scratch scratch_;
  Words lines_;
  std::deque<std::vector<double>> numbers_;
};

/// Checks that a comparison gives the same result and the same predictions for both twins, and returns it.
inline CompareResult check_alike(const Twins& twins, const Roles& roles, StudyOptions options = {},
                                 const Twins* test = nullptr) {
  if (options.models.empty()) options.models = {"ridge:lambda=1"};
  options.details = true;
  const Roles all = registry().roles_for(options, roles);
  const CompareResult expected =
      compare(registry(), Dataset::read(twins.path(), all, {}, test != nullptr ? test->path() : ""), options);
  CompareResult found =
      compare(registry(), read_dataset(twins.table, all, {}, test != nullptr ? &test->table : nullptr), options);
  CHECK(found.models[0].failure == "");
  CHECK(comparable(found) == comparable(expected));
  CHECK(predictions_csv(found) == predictions_csv(expected));
  return found;
}

/// Flats with an `area` and a `town`. Their `y` is 2 * area, plus 100 in Bern and 300 in Chur.
struct Flats : Twins {
  explicit Flats(Index rows = 60) {
    const auto area = [](Index row) { return static_cast<double>(20 + row * 37 % 53) + 0.5; };
    numbers("area", column_of(rows, area));
    words("town", column_of(rows, [](Index row) { return std::array{"Aarau", "Bern", "Chur"}[row % 3]; }));
    numbers("y", column_of(rows, [&](Index row) { return 2 * area(row) + std::array{0, 100, 300}[row % 3]; }));
  }
};

}  // namespace foldwise::testing
