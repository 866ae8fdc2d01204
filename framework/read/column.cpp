#include "read/column.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "read/cells.hpp"
#include "read/dates.hpp"
#include "text/words.hpp"

namespace foldwise {

Cells::Cells(std::vector<double> values)
    : vector_(std::make_shared<std::vector<double>>(std::move(values))),
      first_(vector_->data()),
      rows_(std::ssize(*vector_)) {}

std::vector<Cells> Cells::allocate(Index columns, Index rows) {
  const auto buffer = std::make_shared<Buffer>(columns * rows);
  std::vector<Cells> all(columns);
  for (Index column = 0; column < columns; ++column) {
    all[column].buffer_ = buffer;
    all[column].first_ = buffer->data() + (rows > 0 ? column : 0);
    all[column].rows_ = rows;
    all[column].stride_ = columns;
  }
  return all;
}

std::vector<double> Cells::values() const {
  std::vector<double> copy(rows_);
  for (Index row = 0; row < rows_; ++row) copy[row] = (*this)[row];
  return copy;
}

void WrittenCells::append(std::string_view text, bool missing) {
  ends_.push_back(bytes_.append(text).size());
  missing_.push_back(missing);
}

void WrittenCells::append(const WrittenCells& more) {
  for (const std::size_t end : more.ends_) ends_.push_back(bytes_.size() + end);
  bytes_ += more.bytes_;
  missing_.insert(missing_.end(), more.missing_.begin(), more.missing_.end());
}

std::string_view WrittenCells::operator[](Index row) const {
  return std::string_view(bytes_).substr(0, ends_.at(row)).substr(row > 0 ? ends_[row - 1] : 0);
}

std::optional<std::string> TableColumn::word(Index row) const {
  if (!numeric()) return std::isnan(cells[row]) ? std::nullopt : std::optional(words[static_cast<Index>(cells[row])]);
  const std::string_view text = trim(written[row]);
  return written.is_missing(row) ? std::nullopt : std::optional(normalized(text));
}

ColumnWords TableColumn::as_words() const {
  if (!numeric()) return {words, cells.values()};
  std::map<std::string, Indices> rows_of;
  for (Index row = 0; row < cells.size(); ++row) {
    if (const std::optional<std::string> found = word(row)) rows_of[*found].push_back(row);
  }
  ColumnWords all{{}, std::vector<double>(cells.size(), undefined)};
  for (const auto& [found, rows] : rows_of) {
    for (const Index row : rows) all.codes[row] = static_cast<double>(all.distinct.size());
    all.distinct.push_back(found);
  }
  return all;
}

Index TableColumn::sparse_gaps_in(std::span<const Index> rows) const {
  return std::ranges::count_if(gap_rows, [&](Index row) { return std::ranges::binary_search(rows, row); });
}

TableColumns::TableColumns(Index width, std::map<Index, TableColumn> described)
    : distinct_{{.declared = true, .may_be_id = false, .sparse = true}}, places_(width, 0) {
  for (auto& entry : described) {
    places_[entry.first] = std::ssize(distinct_);
    distinct_.push_back(std::move(entry.second));
  }
}

ColumnType type_of_words(const std::vector<std::string>& words, Index filled_cells, bool may_be_dates) {
  const Index levels = std::ssize(words);
  Index allowed_strays = levels / 20;
  const auto is_gap_word = [](const std::string& word) { return read_cell(word).kind == Cell::Kind::missing; };
  const auto passes = [&](const std::string& word) {
    return read_date(word).any() || is_gap_word(word) || allowed_strays-- > 0;
  };
  if (may_be_dates && !std::all_of(words.begin(), words.end(), is_gap_word) &&
      std::all_of(words.begin(), words.end(), passes))
    return ColumnType::time;
  return levels > 20 && 2 * levels > filled_cells ? ColumnType::text : ColumnType::category;
}

}  // namespace foldwise
