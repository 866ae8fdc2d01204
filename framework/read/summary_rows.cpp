#include "read/summary_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "read/block_sums.hpp"
#include "read/delimited.hpp"
#include "read/summary_labels.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_wording(std::string_view text) {
  const Cell cell = read_cell(text);
  return cell.kind == Cell::Kind::text || cell.has_word();
}

/// "Average" and "Max" are common in data, as a rating and a name.
bool is_everyday_word(SummaryLabel label) { return label == SummaryLabel::average || label == SummaryLabel::statistic; }

/// A row with a cell such as "Total". That alone proves little, since Total is also a brand and Average a rating.
struct LabelledRow {
  Index row;
  Index column = -1;
  std::string text{};
  SummaryLabel label = SummaryLabel::none;
  bool label_is_first = false;  ///< No filled cell stands before it.
  BlockSums::Fit fit = BlockSums::Fit::none;

  [[nodiscard]] bool fits() const { return fit != BlockSums::Fit::none; }
  [[nodiscard]] bool is_average() const {
    return label == SummaryLabel::average || label == SummaryLabel::group_average;
  }
};

/// Looks at the end of the table first. Subtotals end with one for the last group, so other tables cost nothing more.
class SummarySearch {
 public:
  explicit SummarySearch(const Body& body)
      : body_(body), syntax_(body.layout.delimiter), width_(std::ssize(body.layout.columns)) {
    // Columns without a name at the right edge hold what was written beside the table.
    while (body.layout.header && width_ > 2 && body.layout.columns[width_ - 1].unnamed) --width_;
  }

  struct Found {
    Indices footnotes;
    std::vector<LabelledRow> totals;     ///< Below the last row of data.
    std::vector<LabelledRow> subtotals;  ///< Between rows of data.
    std::vector<LabelledRow> doubtful;   ///< Labelled like the subtotals, but with other numbers.
  };

  [[nodiscard]] Found run() {
    Found found;
    const Index notes_start = start_of_run(std::ssize(body_.records), [&](Index row) { return is_lone_text(row); });
    const auto is_labelled = [&](Index row) { return labelled(row).label != SummaryLabel::none; };
    if (start_of_run(notes_start, is_labelled) < notes_start) categories_ = labels_that_are_categories(notes_start);
    const Index totals_start = start_of_run(notes_start, is_labelled);
    if (totals_start < notes_start) sort_labelled_rows(totals_start, notes_start, found);
    bool below_table = !found.totals.empty();
    for (Index row = notes_start; row < std::ssize(body_.records); ++row) {
      const std::vector<std::string> texts = filled_cells(row);
      if (texts.empty()) continue;
      below_table = below_table || starts_like_footnote(texts.front()) || (width_ > 2 && follows_gap(row));
      if (below_table) found.footnotes.push_back(row);
    }
    return found;
  }

 private:
  /// One for each column, whether or not the row has the right number. A malformed row is refused later.
  [[nodiscard]] std::vector<std::string> cells(Index row) const {
    Fields fields;
    try {
      syntax_.split_freely(body_.records[row].text, fields);
    } catch (const RecordFault&) {
      fields.cells.assign(width_, "0");
    }
    fields.cells.resize(width_);
    std::vector<std::string> texts;
    for (const std::string_view cell : fields.cells) texts.emplace_back(trim(cell));
    return texts;
  }

  [[nodiscard]] std::vector<std::string> filled_cells(Index row) const {
    std::vector<std::string> texts = cells(row);
    std::erase(texts, "");
    return texts;
  }

  /// Where the run of rows that pass `test` and end before `end` starts. It may have empty rows, but spares two rows.
  template <class Test>
  [[nodiscard]] Index start_of_run(Index end, const Test& test) const {
    constexpr Index longest = 50;
    Index start = end;
    while (start > std::max<Index>(2, end - longest) && (filled_cells(start - 1).empty() || test(start - 1))) --start;
    while (start < end && filled_cells(start).empty()) ++start;
    return start;
  }

  /// Whether the row has the shape of a footnote: one text, or a pair such as "Prepared by:" and a name.
  [[nodiscard]] bool is_lone_text(Index row) const {
    const std::vector<std::string> texts = filled_cells(row);
    if (width_ < 2 || !is_wording(texts.front()) || summary_label(texts.front()) == SummaryLabel::total) return false;
    return texts.size() == 1 || (texts.size() == 2 && width_ > 3 && texts.front().find(':') != std::string::npos &&
                                 summary_label(texts.front()) == SummaryLabel::none);
  }

  /// Whether an empty row sets this one apart, in a file that does not have one after every row.
  [[nodiscard]] bool follows_gap(Index row) const {
    const auto bytes_before = [&](Index at) {
      return body_.records[at].text.begin() - body_.records[at - 1].text.end();
    };
    return filled_cells(row - 1).empty() || bytes_before(row) > bytes_before(row - 1);
  }

  [[nodiscard]] LabelledRow labelled(Index row) const {
    const std::vector<std::string> texts = cells(row);
    bool is_first = true;
    for (Index column = 0; column < width_; ++column) {
      if (texts[column].empty()) continue;
      const bool may_be_label = is_wording(texts[column]) && !categories_.contains(texts[column]);
      const SummaryLabel label = may_be_label ? summary_label(texts[column]) : SummaryLabel::none;
      if (label != SummaryLabel::none && (is_first || !is_everyday_word(label)))
        return {row, column, texts[column], label, is_first};
      is_first = false;
    }
    return {row};
  }

  /// "Above average" and "Lump sum" sound like "North Total", and their numbers can add up by chance. But a subtotal's
  /// label is rarely repeated, and then never in the next row, and its row has fewer cells than the data above it.
  [[nodiscard]] std::set<std::string> labels_that_are_categories(Index end) const {
    std::set<std::string> seen;
    std::set<std::string> categories;
    std::string previous;
    for (Index row = 0; row < end; ++row) {
      const std::string text = labelled(row).text;
      const bool follows_itself = std::exchange(previous, text) == text;
      if (text.find(' ') == std::string::npos || seen.insert(text).second || categories.contains(text)) continue;
      if (follows_itself || filled_cells(row).size() >= filled_cells(row - 1).size()) categories.insert(text);
    }
    return categories;
  }

  /// The labelled rows before `end`, each checked against the rows above it. A bare "Average" or "Max" counts only from
  /// `totals_start` on.
  [[nodiscard]] std::vector<LabelledRow> checked_rows(Index totals_start, Index end, char thousands) const {
    std::vector<LabelledRow> rows;
    BlockSums sums(width_);
    for (Index row = 0; row < end; ++row) {
      std::vector<double> numbers;
      for (const std::string& text : cells(row)) {
        const Cell cell = body_.read(text, std::ssize(numbers), thousands);
        numbers.push_back(cell.kind == Cell::Kind::number ? cell.value : undefined);
      }
      LabelledRow found = labelled(row);
      if (found.label == SummaryLabel::none || (is_everyday_word(found.label) && row < totals_start)) {
        sums.add(numbers);
        continue;
      }
      numbers[found.column] = undefined;
      if (found.label != SummaryLabel::statistic) found.fit = sums.close_block(numbers, found.is_average());
      rows.push_back(std::move(found));
    }
    return rows;
  }

  /// The decimal mark is not settled yet, so 1,234 and 1.234 are tried both ways.
  [[nodiscard]] std::vector<LabelledRow> best_checked_rows(Index totals_start, Index end) const {
    const auto fitting = [](const auto& rows) { return std::ranges::count_if(rows, &LabelledRow::fits); };
    std::vector<LabelledRow> rows = checked_rows(totals_start, end, ',');
    if (fitting(rows) == std::ssize(rows)) return rows;
    std::vector<LabelledRow> others = checked_rows(totals_start, end, '.');
    return fitting(others) > fitting(rows) ? others : rows;
  }

  /// Whether a row of data has a label of the same kind in the same column, which makes the label a category.
  [[nodiscard]] bool is_a_level(const LabelledRow& one, Index totals_start, const Found& found) const {
    for (Index row = 0; row < totals_start; ++row) {
      if (summary_label(cells(row)[one.column]) == one.label &&
          !std::ranges::binary_search(found.subtotals, row, {}, &LabelledRow::row))
        return true;
    }
    return false;
  }

  /// A table that is sorted by a category may end in several rows of the level "Average" or "Total".
  [[nodiscard]] static bool is_repeated(const LabelledRow& one, std::span<const LabelledRow> last_rows) {
    return std::ranges::count(last_rows, one.text, &LabelledRow::text) > 1;
  }

  /// A plain "Total" needs no arithmetic, since its formulas may count or skip rows, if it is the only total among the
  /// `last_rows`.
  [[nodiscard]] static bool is_plain_total(const LabelledRow& one, std::span<const LabelledRow> last_rows) {
    const auto is_rival = [&](const LabelledRow& other) {
      return other.row != one.row && !other.fits() &&
             (other.label == SummaryLabel::total || (other.row > one.row && !is_everyday_word(other.label)));
    };
    return one.label == SummaryLabel::total && one.label_is_first && std::ranges::none_of(last_rows, is_rival);
  }

  void sort_labelled_rows(Index totals_start, Index end, Found& found) const {
    const std::vector<LabelledRow> rows = best_checked_rows(totals_start, end);
    // One row may fit by chance, so most of those that can be checked must fit, and one of them clearly.
    const bool trusted =
        std::ranges::count(rows, BlockSums::Fit::clear, &LabelledRow::fit) > 0 &&
        2 * std::ranges::count_if(rows, &LabelledRow::fits) >
            std::ranges::count_if(rows, [&](const LabelledRow& one) { return one.fits() || one.row < totals_start; });
    const std::span last_rows(std::ranges::lower_bound(rows, totals_start, {}, &LabelledRow::row), rows.end());
    for (const LabelledRow& one : rows) {
      if (one.row < totals_start) {
        if (trusted) (one.fits() ? found.subtotals : found.doubtful).push_back(one);
        continue;
      }
      const bool proven = trusted && one.fits();
      if (is_everyday_word(one.label) && (is_repeated(one, last_rows) || is_a_level(one, totals_start, found))) {
        // The data goes on, so the totals above this row are not below the table.
        found.subtotals.insert(found.subtotals.end(), found.totals.begin(), found.totals.end());
        found.totals.clear();
      } else if (proven || !found.totals.empty() ||
                 (is_plain_total(one, last_rows) && !is_a_level(one, totals_start, found))) {
        found.totals.push_back(one);
      }
    }
    if (found.subtotals.empty()) found.doubtful.clear();
  }

  const Body& body_;
  DelimitedSyntax syntax_;
  Index width_;
  std::set<std::string> categories_;  ///< Values of a categorical column that only sound like labels.
};

/// 'line 7 ("Total") and line 8 ("Mean")', with at most three named.
std::string labelled_places(const Body& body, const std::vector<LabelledRow>& rows) {
  constexpr std::size_t most = 3;
  std::vector<std::string> places;
  for (const LabelledRow& one : std::span(rows).first(std::min(most, rows.size())))
    places.push_back(
        fmt::format("{} {} ({})", body.source.line_noun(), body.records[one.row].line, in_quotes(one.text)));
  if (rows.size() > most) places.push_back(fmt::format("{} more", rows.size() - most));
  return listing(places, "and");
}

void warn_of_rows(const Body& body, const std::vector<LabelledRow>& rows, std::string_view what,
                  std::string_view remedy, Remarks& remarks) {
  if (rows.empty()) return;
  remarks.warnings.push_back(
      fmt::format("{} in {}: {}. {}", what, body.source.name(), labelled_places(body, rows), remedy));
}

std::string place_of_footnotes(const Body& body, const Indices& footnotes) {
  return fmt::format("in {}, from {} {} on", body.source.name(), body.source.line_noun(),
                     body.records[footnotes.front()].line);
}

void report_dropped_rows(const Body& body, const SummarySearch::Found& found, Remarks& remarks) {
  constexpr std::string_view to_keep = "If such a row is data, change its label.";
  warn_of_rows(body, found.subtotals, "Left out the subtotals", to_keep, remarks);
  warn_of_rows(body, found.doubtful, "Kept what is labelled like a subtotal, but does not add up,",
               "If it is one, remove it.", remarks);
  warn_of_rows(body, found.totals, "Left out the totals below the table", to_keep, remarks);
  if (!found.footnotes.empty())
    remarks.notes.push_back(
        fmt::format("Skipped the text below the table {}.", place_of_footnotes(body, found.footnotes)));
}

}  // namespace

void warn_of_summary_rows(const Body& body, Remarks& remarks) {
  constexpr std::string_view remedy = "If so, remove those rows, or ignore their predictions.";
  const SummarySearch::Found found = SummarySearch(body).run();
  warn_of_rows(body, found.subtotals, "There seem to be subtotals", remedy, remarks);
  warn_of_rows(body, found.totals, "There seem to be totals", remedy, remarks);
  if (!found.footnotes.empty())
    remarks.warnings.push_back(
        fmt::format("There seem to be footnotes {}. {}", place_of_footnotes(body, found.footnotes), remedy));
}

void drop_summary_rows(Body& body, Remarks& remarks) {
  const SummarySearch::Found found = SummarySearch(body).run();
  report_dropped_rows(body, found, remarks);
  std::vector<Record>& records = body.records;
  if (!found.totals.empty() || !found.footnotes.empty()) {
    records.resize(found.totals.empty() ? found.footnotes.front() : found.totals.front().row);
    while (!records.empty() && body.layout.syntax->role(records.back().text) != Syntax::Role::row) records.pop_back();
  }
  if (found.subtotals.empty()) return;
  std::set<Index> lines;
  for (const LabelledRow& one : found.subtotals) lines.insert(records[one.row].line);
  std::erase_if(records, [&](const Record& record) { return lines.contains(record.line); });
}

}  // namespace foldwise
