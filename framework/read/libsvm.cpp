// LIBSVM's format: a label, then index:value pairs. The feature of index i is named xi, so a further file matches the
// training file by name whether indices start at 0 or at 1. The query of a ranking file, qid:N, is a last column.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <foldwise/errors.hpp>
#include <set>

#include "read/limits.hpp"
#include "read/records.hpp"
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

/// Calls pair(index, value) for each pair.
template <class Pair>
Tags read_pairs(std::string_view line, const Pair& pair) {
  Tags tags;
  bool first = true;
  for (std::string_view rest = without_comment(line); !rest.empty(); first = false) {
    const auto* blank =
        std::find_if(rest.begin(), rest.end(), [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::string_view word(rest.begin(), blank);
    rest = trim(rest.substr(word.size()));
    const std::size_t colon = word.find(':');
    if (first && colon == std::string_view::npos) {
      tags.label = word;
    } else if (word.starts_with("qid:")) {
      tags.query = word.substr(colon + 1);
    } else {
      Index index = -1;
      const char* end = std::from_chars(word.begin(), word.end(), index).ptr;
      if (colon == std::string_view::npos || end != word.begin() + colon || index < 0 || colon + 1 == word.size()) {
        throw RecordFault{fmt::format("{} is not of the form index:value.", in_quotes(word))};
      }
      pair(index, word.substr(colon + 1));
    }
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
    fields.cells.assign(range_.last - range_.first + 2, zero);
    const Tags tags = read_pairs(record, [&](Index index, std::string_view value) {
      if (index < range_.first)
        throw RecordFault{"index 0 appears, but the training file's indices start at 1.\nAdd 1 to every index."};
      if (index > range_.last) return;  // That feature was 0 in every training row, so no model has learned from it.
      std::string_view& cell = fields.cells[index - range_.first + 1];
      if (cell.data() != zero.data()) throw RecordFault{fmt::format("index {} appears twice. Keep one.", index)};
      cell = value;
    });
    fields.cells[0] = tags.label;
    if (has_queries_) fields.cells.push_back(tags.query);
    if (tags.label.find(',') != std::string_view::npos) throw RecordFault{"the row has several labels. Keep one.", 0};
  }

 private:
  IndexRange range_;
  bool has_queries_;
};

/// What a first pass over the lines finds.
struct Survey {
  IndexRange range;
  bool has_queries = false;
  Index rows = 0;
  Index pairs = 0;
  std::vector<double> at_index_0;  ///< Of the rows that have a number there.
};

Survey survey_lines(const Top& top) {
  Survey survey;
  RecordCursor cursor(top.text, top.complete);
  while (const std::optional<Record> line = cursor.next()) {
    try {
      const Tags tags = read_pairs(line->text, [&](Index index, std::string_view value) {
        if (index > limits::columns) {
          throw RecordFault{fmt::format(
              "index {} would make a dense table wider than the limit of {}.\nSelect or hash the features first.",
              index, counted(limits::columns, "column"))};
        }
        survey.range = {std::min(survey.range.first, index), std::max(survey.range.last, index)};
        ++survey.pairs;
        if (const std::optional<double> number = index == 0 ? parse_number(value) : std::nullopt)
          survey.at_index_0.push_back(*number);
      });
      survey.has_queries |= !tags.query.empty();
      survey.rows += without_comment(line->text).empty() ? 0 : 1;
    } catch (const RecordFault& fault) {
      refuse_record(top.file, line->line, fault);
    }
  }
  return survey;
}

/// In a precomputed kernel, each row gives its own number i as 0:i, and index i is that row's column. A few rows could
/// look so by chance, and must then also have every pair, as LIBSVM demands of a kernel.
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
  for (Index index = range.first; index <= range.last; ++index) {
    layout.columns.push_back(
        {.name = fmt::format("x{}", index), .type = Declaration::Type::numeric, .may_be_id = false});
  }
  if (survey.has_queries) layout.columns.push_back({.name = "qid", .may_be_id = false, .marks_groups = true});
  layout.syntax = std::make_shared<LibsvmSyntax>(range, survey.has_queries);
  return layout;
}

}  // namespace foldwise
