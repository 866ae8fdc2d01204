// LIBSVM's format: a label, then index:value pairs. The feature of index i is named xi, so a further file matches the
// training file by name whether indices start at 0 or at 1.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <foldwise/errors.hpp>

#include "read/limits.hpp"
#include "read/records.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string_view without_comment(std::string_view line) { return trim(line.substr(0, line.find('#'))); }

/// Calls pair(index, value) for each pair, and returns the label.
template <class Pair>
std::string_view read_pairs(std::string_view line, const Pair& pair) {
  std::string_view label;
  bool first = true;
  for (std::string_view rest = without_comment(line); !rest.empty(); first = false) {
    const auto* blank =
        std::find_if(rest.begin(), rest.end(), [](char letter) { return letter == ' ' || letter == '\t'; });
    const std::string_view word(rest.begin(), blank);
    rest = trim(rest.substr(word.size()));
    const std::size_t colon = word.find(':');
    if (first && colon == std::string_view::npos) {
      label = word;
    } else if (!word.starts_with("qid:")) {
      Index index = -1;
      const char* end = std::from_chars(word.begin(), word.end(), index).ptr;
      if (colon == std::string_view::npos || end != word.begin() + colon || index < 0 || colon + 1 == word.size()) {
        throw RecordFault{fmt::format("{} is not of the form index:value.", in_quotes(word))};
      }
      pair(index, word.substr(colon + 1));
    }
  }
  return label;
}

struct IndexRange {
  Index first = 1;
  Index last = 0;
};

class LibsvmSyntax final : public Syntax {
 public:
  explicit LibsvmSyntax(IndexRange range) : range_(range) {}

  [[nodiscard]] Role role(std::string_view record) const override {
    return without_comment(record).empty() ? Role::no_row : Role::row;
  }

  void split(std::string_view record, Fields& fields) const override {
    static constexpr std::string_view zero = "0";
    fields.cells.assign(range_.last - range_.first + 2, zero);
    fields.cells[0] = read_pairs(record, [&](Index index, std::string_view value) {
      if (index < range_.first)
        throw RecordFault{"index 0 appears, but the training file's indices start at 1.\nAdd 1 to every index."};
      if (index > range_.last) return;  // That feature was 0 in every training row, so no model has learned from it.
      std::string_view& cell = fields.cells[index - range_.first + 1];
      if (cell.data() != zero.data()) throw RecordFault{fmt::format("index {} appears twice. Keep one.", index)};
      cell = value;
    });
    if (fields.cells[0].find(',') != std::string_view::npos)
      throw RecordFault{"the row has several labels. Keep one.", 0};
  }

 private:
  IndexRange range_;
};

IndexRange scan_indices(const Top& top) {
  IndexRange range;
  RecordCursor cursor(top.text, top.complete);
  while (const std::optional<Record> line = cursor.next()) {
    try {
      read_pairs(line->text, [&](Index index, std::string_view /*value*/) {
        if (index >= limits::columns) {
          throw RecordFault{fmt::format(
              "index {} would make a dense table wider than the limit of {}.\nSelect or hash the features first.",
              index, counted(limits::columns, "column"))};
        }
        range = {std::min(range.first, index), std::max(range.last, index)};
      });
    } catch (const RecordFault& fault) {
      refuse_record(top.file, line->line, fault);
    }
  }
  return range;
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
      const std::string_view label = read_pairs(line->text, [&](Index /*index*/, std::string_view value) {
        ++pairs;
        numbers += parse_number(value) ? 1 : 0;
      });
      const std::vector<std::string> labels = split_at(label, ',');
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
  IndexRange range = scan_indices(top);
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
  layout.syntax = std::make_shared<LibsvmSyntax>(range);
  return layout;
}

}  // namespace foldwise
