#include "read/summary_labels.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_label_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string before_colon(std::string_view cell) { return folded_case(trim(cell.substr(0, cell.find(':')))); }

}  // namespace

SummaryLabel summary_label(std::string_view cell) {
  constexpr std::size_t longest = 80;
  if (std::min(cell.find(':'), cell.size()) > longest) return SummaryLabel::none;
  const std::string label = before_colon(cell);
  if (is_label_among(label, {"total", "totals", "grand total", "sum"})) return SummaryLabel::total;
  if (is_label_among(label, {"average", "mean", "avg"})) return SummaryLabel::average;
  if (is_label_among(label, {"count", "median", "min", "max", "minimum", "maximum", "stdev", "std dev"}))
    return SummaryLabel::statistic;
  for (const std::string& word : {label.substr(0, label.find(' ')), label.substr(label.rfind(' ') + 1)}) {
    if (is_label_among(word, {"total", "totals", "subtotal", "sub-total", "sum", "sous-total", "totale", "totaal",
                              "summe", "zwischensumme", "gesamt", "ergebnis", "gesamtergebnis"}))
      return SummaryLabel::group_total;
    if (is_label_among(word, {"average", "mean"})) return SummaryLabel::group_average;
  }
  return SummaryLabel::none;
}

bool starts_like_footnote(std::string_view cell) {
  return cell.starts_with("* ") || cell.starts_with("©") ||
         (cell.find(':') != std::string_view::npos &&
          is_label_among(before_colon(cell),
                         {"source", "sources", "data source", "note", "notes", "quelle", "fuente"}));
}

}  // namespace foldwise
