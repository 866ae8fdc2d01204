// The words with which a spreadsheet labels rows that are not data.
#pragma once

#include <string_view>

namespace foldwise {

enum class SummaryLabel {
  none,
  total,          ///< "Total", "Grand Total", "Sum:"
  group_total,    ///< "North Total", "Total North", "Subtotal"
  average,        ///< "Average", "Mean"
  group_average,  ///< "North Average"
  statistic,      ///< "Count", "Median", "Max"
};

SummaryLabel summary_label(std::string_view cell);

/// The advice for such a label in a column of numbers. To read it as missing would keep the row among the data.
inline constexpr std::string_view summary_label_remedy =
    "If this row sums up other rows, remove it. Otherwise correct the cell.";

/// Whether the text starts as a footnote does: "Source: ...", "Note: ...", "* ...".
bool starts_like_footnote(std::string_view cell);

}  // namespace foldwise
