// A result in words and tables, which the terminal and the page each lay out in their own way.
#pragma once

#include <foldwise/host/report.hpp>

namespace foldwise {

struct TextTable {
  struct Column {
    std::string title;
    bool numeric = false;  ///< Aligned right.
  };

  struct Entry {
    Entry(std::string content = {}, bool is_strong = false) : text(std::move(content)), strong(is_strong) {}
    Entry(const char* content) : text(content) {}

    std::string text;
    bool strong = false;
  };

  std::vector<Column> columns{};
  std::vector<std::vector<Entry>> rows{};
  std::size_t key_columns = 1;  ///< Repeated if the table has to be cut into panels.
  std::string caption{};

  /// Removes each column that has no text in any row.
  void drop_empty_columns();
};

struct Summary {
  struct Highlight {
    std::string title;
    std::string value;
    std::string text;  ///< May continue the sentence that `value` starts.
  };

  std::string title{};
  std::vector<std::pair<std::string, std::string>> facts{};  ///< Such as "Data" and "Plan".
  std::vector<TextTable> tables{};
  std::vector<std::string> verdict{};
  std::vector<std::string> footnotes{};
  std::vector<Highlight> highlights{};  ///< Only the page shows them.
};

Summary summarize(const CompareResult& result);
Summary summarize(const TuneResult& result);
Summary summarize(const FitResult& result);
Summary summarize(const CurveResult& result);
Summary summarize(const SimulateResult& result);
Summary summarize(const BoundResult& result);
Summary summarize(const ShatterResult& result);
Summary summarize(const RankResult& result);
Summary summarize(const Inspection& result);
Summary summarize(const SavedModel::About& about);
Summary summarize(const ComponentList& result);
Summary summarize(const CheckResult& result);

/// Calls the `summarize` for the result, in the units that it is shown in. For a dry run it summarizes the plan.
Summary summary_of(const Reportable& result);

/// Null if the result is not of a study.
const StudyResult* as_study(const Reportable& result);

std::vector<std::string> warnings_of(const Reportable& result);

}  // namespace foldwise
