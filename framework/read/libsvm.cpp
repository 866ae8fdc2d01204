// LIBSVM's format: a label, then index:value pairs. The feature with index i is named xi, so that a test file matches
// the training file by name, whether indices start at 0 or at 1. The qid:N of a ranking file becomes the last column.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <set>

#include "read/limits.hpp"
#include "read/records.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string_view without_comment(std::string_view line) { return trim(line.substr(0, line.find('#'))); }

/// What a line holds besides its pairs.
struct Tags {
  std::string_view label;
  std::string_view query;
};

bool is_numeral(char letter) { return letter >= '0' && letter <= '9'; }

const char* word_end(const char* at, const char* end) {
  while (at != end && *at != ' ' && *at != '\t') ++at;
  return at;
}

/// Stores a word that is not a pair: the label if it is the `first` word, or else the query.
void take_tag(std::string_view word, bool first, Tags& tags) {
  if (first && word.find(':') == std::string_view::npos) {
    tags.label = word;
  } else if (word.starts_with("qid:")) {
    tags.query = word.substr(word.find(':') + 1);
  } else {
    throw RecordFault{fmt::format("{} is not of the form index:value.", in_quotes(word))};
  }
}

/// Calls pair(index, value) for each pair. A large file spends most of its time here, so each byte is looked at once.
template <class Pair>
Tags read_pairs(std::string_view line, const Pair& pair) {
  Tags tags;
  const std::string_view words = without_comment(line);
  for (const char* start = words.begin(); start != words.end();) {
    Index index = 0;
    const char* colon = start;
    for (; colon != words.end() && is_numeral(*colon) && colon - start < 18; ++colon)
      index = 10 * index + (*colon - '0');
    const char* end = word_end(colon, words.end());
    if (colon != start && end - colon > 1 && *colon == ':') {
      pair(index, std::string_view(colon + 1, end));
    } else {
      take_tag({start, end}, start == words.begin(), tags);
    }
    const bool goes_straight_on = words.end() - end > 1 && is_numeral(end[1]);
    start = goes_straight_on ? end + 1 : words.end() - trim({end, words.end()}).size();
  }
  return tags;
}

struct IndexRange {
  Index first = 1;
  Index last = 0;
};

class LibsvmSyntax final : public Syntax {
 public:
  LibsvmSyntax(IndexRange range, bool has_queries) : range_(range), has_queries_(has_queries) {}

  [[nodiscard]] Role role(std::string_view record) const override {
    return without_comment(record).empty() ? Role::no_row : Role::row;
  }

  void split(std::string_view record, Fields& fields) const override {
    static constexpr std::string_view zero = "0";
    fields.cells.assign(query_column(), zero);
    const Tags tags = read_cells(record, [&](Index column, std::string_view value) {
      if (fields.cells[column].data() != zero.data()) throw repeated(column);
      fields.cells[column] = value;
    });
    fields.cells[0] = tags.label;
    if (has_queries_) fields.cells.push_back(tags.query);
  }

  void split_entries(std::string_view record, Fields& fields) const override {
    fields.clear();
    const auto add = [&](Index column, std::string_view value) {
      fields.columns.push_back(column);
      fields.cells.emplace_back(value.data(), value.size());
    };
    add(0, "");
    const Tags tags = read_cells(record, add);
    fields.cells[0] = tags.label;
    if (std::ranges::adjacent_find(fields.columns, std::greater_equal()) != fields.columns.end()) sort_entries(fields);
    if (has_queries_) add(query_column(), tags.query);
  }

 private:
  [[nodiscard]] Index query_column() const { return range_.last - range_.first + 2; }

  [[nodiscard]] RecordFault repeated(Index column) const {
    return {fmt::format("index {} appears twice. Keep one.", column + range_.first - 1)};
  }

  /// Calls cell(column, value) for each pair.
  template <class Take>
  Tags read_cells(std::string_view record, const Take& cell) const {
    const Tags tags = read_pairs(record, [&](Index index, std::string_view value) {
      if (index < range_.first)
        throw RecordFault{"index 0 appears, but the training file's indices start at 1.\nAdd 1 to every index."};
      // A higher index was 0 in every training row, so no model depends on it.
      if (index <= range_.last) cell(index - range_.first + 1, value);
    });
    if (tags.label.find(',') != std::string_view::npos) throw RecordFault{"the row has several labels. Keep one.", 0};
    return tags;
  }

  void sort_entries(Fields& fields) const {
    Indices order = first_indices(std::ssize(fields.columns));
    std::ranges::sort(order, {}, [&](Index entry) { return fields.columns[entry]; });
    fields.columns = gather<Index>(fields.columns, order);
    fields.cells = gather<std::string_view>(fields.cells, order);
    if (const auto twice = std::ranges::adjacent_find(fields.columns); twice != fields.columns.end())
      throw repeated(*twice);
  }

  IndexRange range_;
  bool has_queries_;
};

/// What a first pass over the lines finds.
struct Survey {
  IndexRange range;
  bool has_queries = false;
  Index rows = 0;
  Index pairs = 0;
  std::vector<double> at_index_0;  ///< The values at index 0, from the rows that have one. See is_kernel.

  void add_line(std::string_view line);
  void add(const Survey& later);
};

void Survey::add_line(std::string_view line) {
  const Tags tags = read_pairs(line, [&](Index index, std::string_view value) {
    if (index > limits::sparse_columns) {
      throw RecordFault{fmt::format("index {} is beyond the limit of {}.\nSelect or hash the features first.", index,
                                    counted(limits::sparse_columns, "column"))};
    }
    range = {std::min(range.first, index), std::max(range.last, index)};
    ++pairs;
    if (const std::optional<double> number = index == 0 ? parse_number(value) : std::nullopt)
      at_index_0.push_back(*number);
  });
  has_queries |= !tags.query.empty();
  rows += without_comment(line).empty() ? 0 : 1;
}

void Survey::add(const Survey& later) {
  range = {std::min(range.first, later.range.first), std::max(range.last, later.range.last)};
  has_queries |= later.has_queries;
  rows += later.rows;
  pairs += later.pairs;
  at_index_0.insert(at_index_0.end(), later.at_index_0.begin(), later.at_index_0.end());
}

Survey survey_lines(const Top& top) {
  std::vector<Record> lines;
  RecordCursor cursor(top.text, top.complete);
  while (const std::optional<Record> line = cursor.next()) {
    if (!line->text.empty()) lines.push_back(*line);
  }
  constexpr Index block = 1024;
  std::vector<Survey> parts((lines.size() + block - 1) / block);
  parallel_blocks(std::ssize(lines), block, [&](Index first, Index end) {
    Survey part;
    for (const Record& line : std::span(lines).subspan(first, end - first)) {
      try {
        part.add_line(line.text);
      } catch (const RecordFault& fault) {
        refuse_record(top.file, line.line, fault);
      }
    }
    parts[first / block] = std::move(part);
  });
  Survey survey;
  for (const Survey& part : parts) survey.add(part);
  return survey;
}

/// Recognizes a precomputed kernel, in which row i starts with 0:i, and index i is the column of that row. Fewer than
/// 10 rows could look so by chance, so they must also list every pair, as LIBSVM requires of a kernel.
bool is_kernel(const Survey& survey) {
  const std::set<double> serials(survey.at_index_0.begin(), survey.at_index_0.end());
  const auto names_a_column = [&](double serial) {
    return serial >= 1 && serial <= static_cast<double>(survey.range.last) && serial == std::floor(serial);
  };
  return survey.rows > 1 && std::ssize(serials) == survey.rows &&
         std::all_of(serials.begin(), serials.end(), names_a_column) &&
         (survey.rows >= 10 || survey.pairs == survey.rows * (survey.range.last + 1));
}

}  // namespace

bool looks_like_libsvm(std::string_view text, bool expected) {
  RecordCursor cursor(text, true);
  for (int tried = 0; tried < 1000; ++tried) {
    const std::optional<Record> line = cursor.next();
    if (!line) return expected;
    try {
      Index pairs = 0;
      Index numbers = 0;
      const Tags tags = read_pairs(line->text, [&](Index /*index*/, std::string_view value) {
        ++pairs;
        numbers += parse_number(value) ? 1 : 0;
      });
      const std::vector<std::string> labels = split_at(tags.label, ',');
      const auto is_label = [&](const std::string& one) {
        return one.empty() || parse_number(one) || (expected && one == "?");
      };
      if (!std::all_of(labels.begin(), labels.end(), is_label) || (labels.size() > 1 && pairs == 0)) return false;
      if (pairs > 0) return 2 * numbers >= pairs;
    } catch (const RecordFault&) {
      return false;
    }
  }
  return expected;
}

Layout libsvm_layout(const Top& top) {
  const std::vector<std::string>& known = top.training.names;
  const Survey survey = survey_lines(top);
  if (top.training.format.empty() && is_kernel(survey)) {
    throw InvalidInput(fmt::format(
        "{} is a precomputed kernel: each row gives its own number at index 0. Its columns stand for rows, so no split "
        "could hold a row out.\nGive the features that the kernel was computed from.",
        top.file));
  }
  IndexRange range = survey.range;
  Layout layout{.format = "libsvm",
                .columns = {{.name = "label", .type = Declaration::Type::numeric, .may_be_id = false}},
                .default_target = 0};
  if (top.training.format == layout.format && known.size() > 1) {
    const Index first = known[1] == "x0" ? 0 : 1;
    const IndexRange trained{first, first + std::ssize(known) - 2};
    if (range.last > trained.last) {
      layout.remarks.warnings.push_back(
          fmt::format("Indices above {} did not occur in training, and are ignored.", trained.last));
    }
    range = trained;
  }
  const Index width = range.last - range.first + 1;
  layout.entries = survey.pairs;
  layout.sparse = suits_sparse_rows(survey.rows, width, survey.pairs);
  // A column's name and descriptions take about this many bytes while the file is read.
  require_memory(600 * static_cast<double>(width), fmt::format("{}, with {},", top.file, counted(width, "column")),
                 "Select or hash the features first.");
  layout.columns.reserve(width + 2);
  for (Index index = range.first; index <= range.last; ++index) {
    layout.columns.push_back(
        {.name = fmt::format("x{}", index), .type = Declaration::Type::numeric, .may_be_id = false});
  }
  if (survey.has_queries) layout.columns.push_back({.name = "qid", .may_be_id = false, .marks_groups = true});
  layout.syntax = std::make_shared<LibsvmSyntax>(range, survey.has_queries);
  return layout;
}

}  // namespace foldwise
