// Presents a caller's columns as a table, so that they go through the same rules as a file.
#include <fmt/core.h>

#include <atomic>
#include <cmath>
#include <foldwise/errors.hpp>
#include <numeric>
#include <unordered_set>

#include "options/messages.hpp"
#include "read/limits.hpp"
#include "read/memory/sparse_rows.hpp"
#include "read/memory/words.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using ColumnsByPlace = std::map<Index, TableColumn>;

void require_distinct_names(const TableHeader& header) {
  if (header.names.empty()) throw InvalidInput(header.source + " has no columns.");
  std::unordered_set<std::string_view> seen;
  for (const std::string& name : header.names) {
    if (!seen.insert(name).second)
      throw InvalidInput(fmt::format("{} has two columns named {}. Rename one.", header.source, in_quotes(name)));
  }
}

/// Copies columns of numbers into their cells, a block of rows at a time so that the cells stay in the cache.
class NumberCopier {
 public:
  /// `gap_words` are the user's words for a missing value. A cell that equals one, such as -999, becomes a gap.
  NumberCopier(const Table& table, Index stride, const std::vector<std::string>& gap_words)
      : table_(table), stride_(stride) {
    for (const std::string& word : gap_words) {
      if (const std::optional<double> number = parse_number(word)) missing_numbers_.push_back(*number);
    }
  }

  void add(Index column, const MemoryColumn& from, TableColumn& to) { jobs_.emplace_back(column, &from, &to); }

  void run() {
    parallel_blocks(table_.rows, std::max<Index>(16, 16'384 / stride_), [&](Index first, Index end) {
      for (Job& job : jobs_) copy(job, first, end);
    });
    for (const Job& job : jobs_) {
      job.to->missing = job.missing;
      job.to->numbers = table_.rows - job.missing;
      if (!job.has_huge) continue;
      Index row = 0;
      while (!(std::abs(job.to->cells[row]) > limits::magnitude)) ++row;
      job.to->may_be_id = false;
      job.to->fault = huge_number_fault(table_, row, job.column);
    }
  }

 private:
  struct Job {
    Job(Index place, const MemoryColumn* source, TableColumn* target) : column(place), from(source), to(target) {}

    Index column;
    const MemoryColumn* from;
    TableColumn* to;
    std::atomic<Index> missing = 0;
    std::atomic<bool> has_huge = false;
  };

  void copy(Job& job, Index first, Index end) const {
    const Cells& cells = job.to->cells;
    job.from->read(first, end, &cells[first], stride_);
    Index missing = 0;
    for (Index row = first; row < end; ++row) {
      if (!missing_numbers_.empty() && std::ranges::count(missing_numbers_, cells[row]) > 0) cells[row] = undefined;
      if (std::abs(cells[row]) <= limits::magnitude) continue;
      std::isnan(cells[row]) ? void(++missing) : void(job.has_huge = true);
    }
    if (missing > 0) job.missing += missing;
  }

  const Table& table_;
  Index stride_;
  std::vector<double> missing_numbers_;
  std::deque<Job> jobs_;
};

void write_numbers(const MemoryColumn& from, TableColumn& about) {
  for (Index row = 0; row < about.cells.size(); ++row) {
    const double cell = about.cells[row];
    const bool is_gap = std::isnan(cell);
    about.written.append(is_gap ? "" : from.digits ? from.digits(row) : exact_text(cell), is_gap);
  }
}

class MemorySource final : public TableSource {
 public:
  MemorySource(const MemoryRows& rows, ReadOptions options, const TableForm& training)
      : rows_(rows), options_(std::move(options)), is_further_(!training.names.empty()) {
    require_distinct_names(rows.header);
    options_.na.insert(options_.na.end(), training.missing_words.begin(), training.missing_words.end());
    options_.na = normalized(options_.na);
    options_.na_only |= training.only_missing_words;
    form_ = {.decimal = training.format.empty() ? training.decimal : '\0',
             .names = rows.header.names,
             .missing_words = options_.na,
             .only_missing_words = options_.na_only};
  }

  [[nodiscard]] const TableHeader& header() const override { return rows_.header; }
  [[nodiscard]] bool done() const override { return done_; }
  [[nodiscard]] TableForm form() const override { return form_; }

  Table next(const TableRequest& request) override {
    done_ = true;
    Table table{rows_.header};
    table.lines.resize(table.rows = std::max<Index>(rows_.count, 0));
    std::iota(table.lines.begin(), table.lines.end(), 1);
    Indices wanted = request.written;
    wanted.insert(wanted.end(), request.dense.begin(), request.dense.end());

    std::map<Index, MemoryColumn> made_dense;
    ColumnsByPlace columns;
    if (rows_.sparse.is_sparse()) columns = read_sparse_rows(rows_, wanted, table, made_dense);
    std::map<Index, const MemoryColumn*> dense;
    for (const auto& [column, given] : rows_.columns) dense[column] = &given;
    for (const auto& [column, made] : made_dense) dense[column] = &made;
    read_numbers(dense, request.written, table, columns);
    read_words(request.written, table, columns);
    for (const auto& [column, given] : rows_.columns) {
      if (given.kind == MemoryColumn::Kind::unusable)
        columns[column] = unusable(column, std::ranges::count(wanted, column) > 0);
    }
    table.columns = TableColumns(table.width(), std::move(columns));
    return table;
  }

 private:
  /// The buffer has room for the other columns too, so that a FeatureStore can take it over.
  void read_numbers(const std::map<Index, const MemoryColumn*>& dense, const Indices& written, const Table& table,
                    ColumnsByPlace& columns) const {
    const Index width = std::ssize(dense);
    require_memory(sizeof(double) * static_cast<double>(table.rows * width), table.source,
                   "Take fewer rows or columns.");
    const std::vector<Cells> cells = Cells::allocate(width, table.rows);
    NumberCopier copier(table, std::max<Index>(width, 1), options_.na);
    auto next = cells.begin();
    for (const auto& [column, given] : dense) {
      const Cells& own = *next++;
      if (given->kind != MemoryColumn::Kind::numbers) continue;
      columns[column] = {.name = table.names[column], .cells = own, .declared = true, .may_be_id = given->may_be_id};
      copier.add(column, *given, columns[column]);
    }
    copier.run();
    for (const Index column : written) {
      if (dense.at(column)->kind == MemoryColumn::Kind::numbers) write_numbers(*dense.at(column), columns[column]);
    }
  }

  void read_words(const Indices& written, Table& table, ColumnsByPlace& columns) {
    columns.merge(typed_words(rows_, written, options_, form_));
    for (const auto& [column, given] : rows_.columns) {
      // For a test table or at prediction, training has already settled whether these strings are levels or numbers.
      const bool is_open = given.kind == MemoryColumn::Kind::words && !is_further_;
      if (given.kind == MemoryColumn::Kind::categories || given.kind == MemoryColumn::Kind::dates ||
          (is_open && are_labels(given, columns[column], table.rows))) {
        columns[column] = declared_words(rows_, column);
      } else if (is_open && columns[column].numeric() && columns[column].numbers > 0 &&
                 std::ranges::count(written, column) == 0) {
        table.remarks.notes.push_back(
            compose("Column {} holds text that spells numbers, and is read as numbers. If they are levels, name it in "
                    "[categorical].",
                    in_quotes(table.names[column])));
      }
    }
  }

  [[nodiscard]] TableColumn unusable(Index column, bool is_wanted) const {
    const std::string& name = rows_.header.names[column];
    const std::string fault =
        compose("{}: column {} holds {}, which no model can take.\nConvert it to numbers, text, categories or dates{}.",
                rows_.header.source, in_quotes(name), rows_.columns.at(column).content,
                is_further_ || is_wanted ? "" : compose(", or name it in [drop]"));
    if (is_wanted) throw InvalidInput(fault);
    return {.name = name,
            .cells = Cells(std::vector<double>(std::max<Index>(rows_.count, 0), undefined)),
            .fault = fault,
            .declared = true,
            .may_be_id = false};
  }

  const MemoryRows& rows_;
  ReadOptions options_;
  bool is_further_;
  TableForm form_;
  bool done_ = false;
};

}  // namespace

std::unique_ptr<TableSource> open_rows(const MemoryRows& rows, const ReadOptions& options, Reading reading,
                                       const TableForm& training, SheetOption sheet) {
  if (rows.file) return open_table(*rows.file, options, reading, training, sheet);
  return std::make_unique<MemorySource>(rows, options, training);
}

}  // namespace foldwise
