// The summaries of inspect, and of plugin list, describe and check.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "report/phrases.hpp"
#include "text/parameters.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

void describe(const ComponentInfo& component, Summary& summary) {
  const Description& about = component.description;
  const auto add = [&](const std::string& label, const std::string& text) {
    if (!text.empty()) summary.facts.emplace_back(label, text);
  };
  if (!summary.facts.empty()) summary.facts.emplace_back();
  add(component.kind, fmt::format("{}: {}", about.name, about.summary));
  add("details", about.details);
  add("works on", listing(worked_on(about), "and"));
  add(component.kind == "loss" ? "declares" : "can", listing(capability_names(about), "and"));
  add("offers", listing(component.extensions, "and"));
  add("suits",
      std::string(trim(fmt::format("{} {}", about.most_rows > 0 ? "up to " + counted(about.most_rows, "row") : "",
                                   about.most_columns > 0 ? "up to " + counted(about.most_columns, "column") : ""))));
  for (const Parameter& parameter : about.parameters) {
    std::string text = fmt::format("{}\nTakes {}", parameter.summary, allowed_values(parameter));
    if (!parameter.default_search.empty()) text += "; searches " + parameter.default_search;
    if (parameter.default_search.empty() && !parameter.default_value.empty())
      text += "; default " + parameter.default_value;
    if (!parameter.active_when.empty()) text += "; only with " + parameter.active_when;
    if (parameter.simpler != Simpler::neither)
      text += parameter.simpler == Simpler::lower ? "; lower is simpler" : "; higher is simpler";
    add(':' + parameter.name + '=', text + '.');
  }
  if (component.kind == "step") {
    if (!about.has(can::on_target))
      add(":on=", "The columns to work on\nTakes names of columns; default all that it suits.");
    add(":for=", "The models that it comes before\nTakes names of models; default all but the baseline.");
  }
  add("from", fmt::format("{}, revision {}", component.library.empty() ? "this program" : component.library.string(),
                          about.revision));
}

}  // namespace

Summary summarize(const Inspection& result) {
  std::string form = fmt::format("{}, {}", result.format, result.encoding);
  if (!result.delimiter.empty()) {
    form += fmt::format(", delimiter {}, decimal {}, {}", result.delimiter, result.decimal == "," ? "comma" : "point",
                        result.header ? "header" : "no header");
  }
  TextTable columns{.columns = {{"#", true}, {"column"}, {"type"}, {"missing", true}, {"values"}}, .key_columns = 2};
  TextTable head{.key_columns = 0, .caption = "The first rows"};
  constexpr std::size_t most_columns = 12;
  for (const ColumnInfo& column : result.columns) {
    columns.rows.push_back({std::to_string(columns.rows.size() + 1), column.name, column.type,
                            std::to_string(column.missing), column.summary});
    if (head.columns.size() < most_columns) head.columns.push_back({column.name, column.type == "numeric"});
  }
  for (const std::vector<std::string>& cells : result.head)
    head.rows.emplace_back(cells.begin(), cells.begin() + std::ssize(head.columns));
  if (result.columns.size() > most_columns) head.caption += fmt::format(", in the first {} columns", most_columns);
  return {"How the file was read",
          {{"File", form},
           {"Size", fmt::format("{}, {}", counted(result.rows, "row"), counted(std::ssize(result.columns), "column"))}},
          {columns, head}};
}

Summary summarize(const ComponentList& result) {
  Summary summary{"Components"};
  TextTable table{{{"kind"}, {"name"}, {"summary"}}};
  for (const ComponentInfo& component : result.components) {
    if (result.detail) describe(component, summary);
    table.rows.push_back({component.kind, component.description.name, component.description.summary});
  }
  if (result.detail) return summary;
  summary.tables.push_back(std::move(table));
  summary.footnotes.emplace_back("For parameters, defaults and searches: foldwise plugin describe NAME");
  return summary;
}

Summary summarize(const CheckResult& result) {
  Summary summary{"Checks of a plugin", {{"Plugin", result.library.string()}}};
  TextTable& table = summary.tables.emplace_back(TextTable{{{"component"}, {"check"}, {"verdict"}, {""}}});
  std::map<std::string, Index> counts;
  for (const CheckResult::Check& check : result.checks) {
    const bool bad = check.verdict == "fail" || check.verdict == "crash";
    const bool warns = check.verdict == "pass" && !check.message.empty();
    const std::string owner = check.component.empty() ? "library" : check.component;
    ++counts[bad ? "fail" : warns ? "warning" : check.verdict];
    table.rows.push_back(
        {owner, check.name, {warns ? "warning" : check.verdict, bad || warns}, bad || warns ? "" : check.message});
    if (bad || warns) {
      summary.verdict.push_back(
          fmt::format("{}{} {}: {}", warns ? "Warning for " : "", owner, check.name, check.message));
    } else if (check.message.size() > 45 && std::ranges::count(summary.footnotes, "Skipped: " + check.message) == 0) {
      summary.footnotes.push_back("Skipped: " + check.message);
    }
  }
  const std::string warned = counts["warning"] > 0 ? fmt::format("{} gave a warning, ", counts["warning"]) : "";
  summary.verdict.push_back(fmt::format("Of {}, {} passed, {}{} failed and {} did not apply.",
                                        counted(std::ssize(result.checks), "check"), counts["pass"], warned,
                                        counts["fail"], counts["skip"]));
  return summary;
}

}  // namespace foldwise
