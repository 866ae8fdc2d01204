#include "read/memory/rows.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <cstring>
#include <foldwise/errors.hpp>

#include "read/dates.hpp"
#include "read/limits.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The numbers need not be aligned.
template <class T>
T stored_number(const NumberView& numbers, Index row) {
  T number;
  std::memcpy(&number, static_cast<const char*>(numbers.first) + row * numbers.stride, sizeof number);
  return number;
}

template <class T>
MemoryColumn typed_column(NumberView numbers, const std::uint8_t* gaps) {
  MemoryColumn column{.read = [=](Index first, Index end, double* cells, Index stride) {
    for (Index row = first; row < end; ++row, cells += stride)
      *cells = gaps != nullptr && gaps[row] != 0 ? undefined : static_cast<double>(stored_number<T>(numbers, row));
  }};
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8)
    column.digits = [=](Index row) { return std::to_string(stored_number<T>(numbers, row)); };
  return column;
}

/// "2024-01-31", "2024-01-31T14:30:00.25" or "2024-01-31T14:30:00+02:00"
std::string iso_text(double seconds, std::optional<double> offset) {
  if (!(std::abs(seconds) <= limits::date_seconds)) return fmt::format("{} s after 1970", seconds);
  const auto minutes = static_cast<Index>(offset.value_or(0) / 60);
  const double clock = seconds + static_cast<double>(60 * minutes);
  const auto microseconds = std::llround(1e6 * (clock - std::floor(clock)));
  std::string text = date_text(std::floor(clock) + (microseconds == 1'000'000 ? 1 : 0));
  const bool has_fraction = microseconds % 1'000'000 != 0;
  if ((has_fraction || offset) && text.find('T') == std::string::npos) text += "T00:00:00";
  if (has_fraction) text += fmt::format(".{:06}", microseconds);
  if (!offset) return text;
  return text + fmt::format("{}{:02}:{:02}", minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
}

}  // namespace

std::vector<double> MemoryColumn::cells(Index rows) const {
  std::vector<double> all(rows);
  read(0, rows, all.data(), 1);
  return all;
}

void MemoryRows::add_name(const std::string& name, Index rows) {
  if (file) throw InvalidInput(fmt::format("{} is a file, and takes no further columns.", file->string()));
  if (count >= 0 && rows >= 0 && rows != count) {
    throw InvalidInput(fmt::format("{} has {}, but column {} has {}. Give every column the same rows.", header.source,
                                   counted(count, "row"), in_quotes(name), rows));
  }
  count = std::max(count, rows);
  header.names.push_back(trim(name).empty() ? fmt::format("x{}", header.width() + 1) : normalized(trim(name)));
}

void MemoryRows::add(const std::string& name, Index rows, MemoryColumn column) {
  add_name(name, rows);
  columns.emplace(header.width() - 1, std::move(column));
}

void MemoryRows::add_sparse(const Matrix& matrix, const std::vector<std::string>& names) {
  if (!matrix.is_sparse() || matrix.sparse.offsets != nullptr || sparse.is_sparse())
    throw InvalidInput("a table takes one matrix of compressed rows, which has no offsets and factors.");
  if (matrix.rows < 0 || matrix.columns < 1 || matrix.sparse.ends == nullptr)
    throw InvalidInput("compressed rows need their count, their starts and ends, and at least one column.");
  if (matrix.columns > limits::sparse_columns) {
    throw InvalidInput(fmt::format("{} has {}, and the limit is {}. Select or hash the features first.", header.source,
                                   counted(matrix.columns, "column"), counted(limits::sparse_columns, "column")));
  }
  for (const std::string& name : names_of_matrix(names, matrix.columns)) add_name(name, matrix.rows);
  first_sparse = header.width() - matrix.columns;
  sparse = matrix;
}

MemoryColumn column_of_numbers(NumberView numbers, const std::uint8_t* gaps) {
  static constexpr std::array by_type{
      typed_column<double>,        typed_column<float>,        typed_column<std::int8_t>,  typed_column<std::int16_t>,
      typed_column<std::int32_t>,  typed_column<std::int64_t>, typed_column<std::uint8_t>, typed_column<std::uint16_t>,
      typed_column<std::uint32_t>, typed_column<std::uint64_t>};
  const auto type = static_cast<std::size_t>(numbers.type);
  if (type >= by_type.size()) throw InvalidInput("the type of the numbers is none of the FW_NUMBER constants.");
  return by_type[type](numbers, gaps);
}

MemoryColumn column_of_codes(MemoryColumn::Kind kind, NumberView codes, std::vector<std::string> words) {
  return {kind, column_of_numbers(codes).read, std::move(words)};
}

MemoryColumn column_owning(std::vector<double> numbers) {
  const auto kept = std::make_shared<const std::vector<double>>(std::move(numbers));
  return {.read = [kept, read = column_of_numbers(kept->data()).read](auto... arguments) { read(arguments...); }};
}

/// Dates become ISO 8601 text, so that they go through the same rules as a file's.
MemoryColumn column_of_dates(std::span<const double> seconds, std::span<const double> offsets) {
  WordCollector dates;
  for (std::size_t row = 0; row < seconds.size(); ++row) {
    const bool has_offset = !offsets.empty() && std::abs(offsets[row]) <= 86'400;
    std::isnan(seconds[row])
        ? dates.add_gap()
        : dates.add(iso_text(seconds[row], has_offset ? std::optional(offsets[row]) : std::nullopt));
  }
  return std::move(dates).column(MemoryColumn::Kind::dates);
}

void WordCollector::add(std::string_view word) {
  auto known = code_of_.find(word);
  if (known == code_of_.end()) {
    const Index code = std::ssize(words_);
    known = code_of_.emplace(words_.emplace_back(word), code).first;
  }
  codes_.push_back(static_cast<double>(known->second));
}

MemoryColumn WordCollector::column(MemoryColumn::Kind kind) && {
  return {kind,
          column_owning(std::move(codes_)).read,
          {std::move_iterator(words_.begin()), std::move_iterator(words_.end())}};
}

std::vector<std::string> names_of_matrix(const std::vector<std::string>& given, Index count) {
  if (!given.empty() && std::ssize(given) != count)
    throw InvalidInput(fmt::format("there are {} names for {} features.", given.size(), count));
  std::vector<std::string> names = given;
  while (std::ssize(names) < count) names.push_back(fmt::format("x{}", names.size() + 1));
  return names;
}

}  // namespace foldwise
