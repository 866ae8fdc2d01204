#include "report/summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "defaults.hpp"
#include "report/phrases.hpp"
#include "report/roots.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// "C=0.01..100@log, by tpe"
std::string search_text(const PlanInfo::Model& model) {
  if (!model.members.empty()) return "weights for " + listing(model.members, "and");
  return model.method.empty() || model.method == defaults::grid_search ? model.search
                                                                       : model.search + ", by " + model.method;
}

/// "2 threads", "1 process", "8 MPI ranks"
std::string workers_text(const RunInfo& run) {
  return counted(run.jobs, run.executor == "mpi" ? "MPI rank" : run.executor == "processes" ? "process" : "thread");
}

/// An interval with a negative end is written with "to", since a dash would look like a minus. So are then the others
/// in its column.
void write_intervals_alike(TextTable& table) {
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto is_negative = [&](const auto& row) { return row[column].text.find(" to ") != std::string::npos; };
    if (!table.columns[column].title.ends_with("% interval") || std::ranges::none_of(table.rows, is_negative)) continue;
    for (std::vector<TextTable::Entry>& row : table.rows) {
      std::string& text = row[column].text;
      if (const std::size_t dash = text.find(" - "); dash != std::string::npos) text.replace(dash, 3, " to ");
    }
  }
}

Summary dry_run_summary(const StudyResult& result) {
  Summary summary = study_summary("The plan", result);
  TextTable& table = summary.tables.emplace_back(TextTable{{{"model"}, {"settings", true}, {"search"}}});
  for (const PlanInfo::Model& model : result.plan.models)
    table.rows.push_back({model.name, std::to_string(model.settings), search_text(model)});
  if (!result.plan.estimator.empty()) {
    summary.facts.emplace_back(
        "Then", fmt::format("estimator {}{}", result.plan.estimator,
                            result.plan.comparison.empty() ? "" : "; comparison " + result.plan.comparison));
  }
  summary.verdict.push_back(fmt::format("About {}, counting those that share their work, on {}.",
                                        counted(result.plan.fits, "fit"), workers_text(result.run)));
  summary.verdict.push_back(
      fmt::format("The study would take about {} of memory{}, and {} on a typical desktop processor. Nothing was run.",
                  byte_text(result.run.memory_bytes), result.run.executor == "mpi" ? " on rank 0 alone" : "",
                  result.run.seconds_expected < 1 ? "less than a second"
                                                  : "roughly " + duration_text(result.run.seconds_expected)));
  return summary;
}

}  // namespace

void TextTable::drop_empty_columns() {
  for (Index column = std::ssize(columns) - 1; column >= 0; --column) {
    if (std::any_of(rows.begin(), rows.end(), [&](const std::vector<Entry>& row) { return !row[column].text.empty(); }))
      continue;
    columns.erase(columns.begin() + column);
    for (std::vector<Entry>& row : rows) row.erase(row.begin() + column);
    if (column < static_cast<Index>(key_columns)) --key_columns;
  }
}

const StudyResult* as_study(const Reportable& result) {
  const auto study = [](const auto* any) -> const StudyResult* {
    if constexpr (std::is_convertible_v<decltype(any), const StudyResult*>) return any;
    return nullptr;
  };
  return std::visit(study, result.result);
}

Summary summary_of(const Reportable& result) {
  if (const StudyResult* study = as_study(result); study != nullptr && study->run.dry_run)
    return dry_run_summary(*study);
  Summary summary = in_shown_units(result, [](const auto& any) { return summarize(any); });
  for (TextTable& table : summary.tables) write_intervals_alike(table);
  // Text after an empty line in a failure, such as a Python traceback, stays in the JSON but is not shown.
  for (std::vector<std::string>* texts : {&summary.verdict, &summary.footnotes}) {
    for (std::string& text : *texts) text = text.substr(0, text.find("\n\n"));
  }
  return summary;
}

std::vector<std::string> warnings_of(const Reportable& result) {
  const auto warnings = [](const auto* any) -> std::vector<std::string> {
    if constexpr (requires { any->warnings; }) return any->warnings;
    return {};
  };
  return std::visit(warnings, result.result);
}

}  // namespace foldwise
