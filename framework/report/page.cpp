#include <fmt/core.h>

#include <foldwise/host/version.hpp>
#include <utility>

#include "report/explanation.hpp"
#include "report/figures.hpp"
#include "report/plot.hpp"
#include "report/roots.hpp"
#include "report/style.hpp"
#include "report/summary.hpp"
#include "text/terminal.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t most_table_rows = 500;

std::string each_in(std::string_view tag, const std::vector<std::string>& texts) {
  std::string html;
  for (const std::string& text : texts) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
  return html;
}

std::string definition(std::string_view term, const std::string& html) {
  return fmt::format("<dt>{}</dt><dd>{}</dd>", escaped(term), html);
}

bool is_long(const std::string& text) { return text.size() > 32; }
/// Whether the text is a number or an interval, such as "-0.2 to 1.5", which must not be wrapped.
bool has_only_numbers(const std::string& text) {
  return text.find_first_not_of("0123456789.,+-<%() eto") == std::string::npos;
}

/// The narrowest width that a column can be wrapped into, in characters and with its padding.
Index narrowest_width(const TextTable& table, std::size_t column) {
  const auto width_of = [](const std::string& text) {
    Index widest_word = 0;
    for (const std::string& word : split_at(text, ' ')) widest_word = std::max(widest_word, display_width(word));
    return has_only_numbers(text) ? std::ssize(text) : is_long(text) ? 15 : widest_word;
  };
  Index width = width_of(table.columns[column].title);
  for (const auto& row : table.rows) width = std::max(width, width_of(row[column].text));
  return width + 2;
}

std::string panel_html(const TextTable& table, const std::vector<std::size_t>& columns) {
  const auto cell = [&](std::string_view tag, std::size_t column, const TextTable::Entry& entry) {
    const char* style = table.columns[column].numeric  ? R"( class="number")"
                        : has_only_numbers(entry.text) ? R"( class="digits")"
                        : is_long(entry.text)          ? R"( class="long")"
                                                       : "";
    return fmt::format("<{0}{1}>{2}</{0}>", tag, style,
                       entry.strong ? "<b>" + escaped(entry.text) + "</b>" : escaped(entry.text));
  };
  std::string html = R"(<div class="table"><table><tr>)";
  for (const std::size_t column : columns) html += cell("th", column, table.columns[column].title);
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_table_rows); ++row) {
    html += "</tr>\n<tr>";
    for (const std::size_t column : columns) html += cell("td", column, table.rows[row][column]);
  }
  return html + "</tr></table></div>\n";
}

/// A table that is too wide for the page is cut into panels, each of which repeats the key columns.
std::string table_html(const TextTable& table) {
  if (table.columns.empty()) return {};
  constexpr Index page_width = 108;
  const std::size_t keys = std::min(table.key_columns, table.columns.size() - 1);
  const std::size_t rest = table.columns.size() - keys;
  const std::size_t panels = (rest + 8) / 9;
  const std::size_t most_columns = keys + (rest + panels - 1) / panels;
  std::string html = table.caption.empty() ? "" : R"(<p class="caption">)" + escaped(table.caption) + "</p>";
  for (std::size_t next = keys; next < table.columns.size();) {
    std::vector<std::size_t> columns;
    Index width = 0;
    const auto add = [&](std::size_t column) { width += narrowest_width(table, columns.emplace_back(column)); };
    for (std::size_t key = 0; key < keys; ++key) add(key);
    do {
      add(next++);
    } while (next < table.columns.size() && columns.size() < most_columns &&
             width + narrowest_width(table, next) <= page_width);
    html += panel_html(table, columns);
  }
  return html + (table.rows.size() > most_table_rows ? R"(<p class="small">The rest is in result.json.</p>)" : "");
}

std::string highlights_html(const std::vector<Summary::Highlight>& highlights) {
  std::string html;
  for (const auto& [title, value, text] : highlights)
    html += fmt::format("<div><span>{}</span><b>{}</b>{}</div>", escaped(title), escaped(value), escaped(text));
  return html.empty() ? "" : R"(<div class="highlights">)" + html + "</div>\n";
}

std::string figures_html(const std::string& figures) { return R"(<div class="figures">)" + figures + "</div>\n"; }

/// The section of the report of `compare` that explains the winner. It ends with the heading of the next section.
std::string winner_html(const CompareResult& result) {
  if (!result.explanation || result.explains) return {};
  TextTable worst = worst_table(result);
  const std::string caption = escaped(std::exchange(worst.caption, {}));
  const std::string of_worst =
      worst.rows.empty() ? ""
                         : fmt::format("<figure><h3>The worst rows</h3>{}<figcaption>{}</figcaption></figure>",
                                       table_html(worst), caption);
  return fmt::format("<h2>What {} relies on, and where it goes wrong</h2>\n", escaped(result.explanation->model)) +
         R"(<div class="small">)" + each_in("p", result.explanation->caveats) + "</div>\n" +
         figures_html(explanation_figures(result) + of_worst) + "<h2>How the models compare</h2>\n";
}

template <class Result>
std::string winner_html(const Result& /*result*/) {
  return {};
}

std::string columns_html(const DataInfo& data) {
  static constexpr Index most_names = 200;
  const auto entry = [](std::string_view term, const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(std::ssize(names), most_names)))
      text += (text.empty() ? "" : ", ") + name;
    if (std::ssize(names) > most_names) text += fmt::format(" and {} more", std::ssize(names) - most_names);
    return names.empty() ? "" : definition(term, escaped(text));
  };
  return "<h2>Columns</h2>\n<dl>" + entry("Target", {data.target}) + entry("Features", data.features) +
         entry("Side columns", data.sides) + entry("Left out", data.left_out) + "</dl>\n";
}

std::string reproduction(const Reportable& result) {
  std::string list;
  if (const StudyResult* study = as_study(result)) {
    std::vector<std::string> plugins;
    for (const RunInfo::Plugin& plugin : study->run.plugins)
      plugins.push_back(fmt::format("{} {}", plugin.component, plugin.revision));
    if (!study->run.command.empty()) list += definition("Command", "<code>" + escaped(study->run.command) + "</code>");
    list += definition("Seed", std::to_string(study->plan.seed)) +
            definition("Data hash", "<code>" + study->run.data_hash + "</code>");
    list +=
        definition("Revisions", escaped(listing(plugins, "and"))) + definition("CPU level", escaped(study->run.cpu));
  } else if (const auto* const* ranked = std::get_if<const RankResult*>(&result.result)) {
    list += definition("Results", escaped(listing((*ranked)->data_sets, "and")));
  }
  return "<h2>To reproduce this</h2>\n<dl>" + list + definition("Foldwise", version()) + "</dl>\n";
}

}  // namespace

std::string to_html(const Reportable& result) {
  const Summary summary = summary_of(result);
  const StudyResult* study = as_study(result);
  std::string html =
      fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Foldwise {0}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{3}{1}</title>
<style>{2}</style>
</head>
<body>
<h1>{1}</h1>
)",
                  version(), escaped(summary.title), page_style,
                  study == nullptr || study->data.target.empty() ? "" : escaped(study->data.target) + ": ");
  if (study != nullptr && !study->run.command.empty())
    html += R"(<p class="small"><code>)" + escaped(study->run.command) + "</code></p>\n";
  if (const std::vector<std::string> warnings = warnings_of(result); !warnings.empty())
    html += R"(<ul class="warnings">)" + each_in("li", warnings) + "</ul>\n";
  html += highlights_html(summary.highlights);
  if (!summary.verdict.empty()) html += R"(<div class="verdict">)" + each_in("p", summary.verdict) + "</div>\n";
  html += "<dl>";
  for (const auto& [term, text] : summary.facts) html += definition(term, escaped(text));
  html += "</dl>\n";
  std::string tables;
  for (const TextTable& table : summary.tables) tables += table_html(table);
  tables += R"(<div class="small">)" + each_in("p", summary.footnotes) + "</div>\n";
  std::string figures;
  if (study == nullptr || !study->run.dry_run)
    figures = in_shown_units(result, [](const auto& any) { return winner_html(any) + figures_html(draw(any)); });
  const bool would_bury_figures =
      summary.tables.size() > 2 || (!summary.tables.empty() && summary.tables[0].rows.size() > 20);
  html += would_bury_figures ? figures + tables : tables + figures;
  if (!summary.highlights.empty()) html += columns_html(study->data);
  if (study != nullptr && !study->run.notes.empty())
    html += "<h2>Notes</h2>\n<ul>" + each_in("li", study->run.notes) + "</ul>\n";
  return html + reproduction(result) + "</body>\n</html>\n";
}

}  // namespace foldwise
