// The summary of inspect, for a saved model.
#include <fmt/core.h>

#include <cmath>

#include "report/phrases.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using About = SavedModel::About;

constexpr std::size_t most_shown_columns = 200;

/// "svm C=1 gamma=0.0316"
std::string part_text(const About::Part& part) {
  std::string text = part.name;
  for (const Value& value : part.setting.values) {
    const int digits = value.number == std::floor(value.number) ? 15 : 3;
    text += fmt::format(" {}={}", value.name, std::isnan(value.number) ? value.text : short_text(value.number, digits));
  }
  return text;
}

std::string steps_text(const About::Part& model) {
  std::string text;
  for (const About::Part& step : model.steps) text += (text.empty() ? "" : ", then ") + part_text(step);
  return text;
}

std::string target_text(const About& about) {
  if (about.classes.empty()) return about.target + ", a number";
  return fmt::format("{}, with the classes {}{}", about.target, listing(about.classes, "and"),
                     about.classes.size() == 2 ? "; " + about.classes[1] + " is positive" : "");
}

std::string labels_text(const About& about) {
  if (about.classes.empty()) return {};
  return fmt::format("{}; {}",
                     !std::isnan(about.threshold) ? "positive above a score of " + short_text(about.threshold)
                     : !about.rule.empty()        ? "those that suit the loss " + about.rule
                                                  : "the model's own",
                     about.outputs.probabilities ? "it gives probabilities too" : "it gives no probabilities");
}

std::string estimate_text(const About& about) {
  if (std::isnan(about.error.value)) return "not recorded";
  const auto shown = [&](double error) { return about.plan.shown_as_root ? std::sqrt(std::max(error, 0.0)) : error; };
  const Measure error{shown(about.error.value), {shown(about.error.interval.low), shown(about.error.interval.high)}};
  const Rounding rounded = Rounding::for_measure(error);
  const std::string interval =
      std::isnan(error.interval.low)
          ? ""
          : fmt::format(" ({} interval {})", percent(about.plan.level), rounded(error.interval));
  return fmt::format("{} of {}{}, from {}", measure_phrase(about.plan), rounded(error.value), interval,
                     about.plan.split);
}

std::string intervals_text(const About& about) {
  if (about.intervals.empty()) return "none";
  if (about.intervals == "predictive") return "from the model's own predictive distribution";
  return fmt::format("conformal{}, from {}{}", about.classes.empty() ? "" : " sets",
                     counted(about.held_out_rows, "held-out row"),
                     about.width_varies ? "; their width follows the prediction" : "");
}

TextTable members_table(const About& about) {
  TextTable table{.columns = {{"member"}, {"weight", true}, {"model"}}};
  for (const About::Part& member : about.members)
    table.rows.push_back({member.label, short_text(member.weight, 2), part_text(member)});
  return table;
}

TextTable features_table(const About& about) {
  TextTable table{.columns = {{"feature"}, {"type"}, {"unit"}, {"gaps"}, {"training values"}}};
  for (const About::Column& column :
       std::span(about.features).first(std::min(about.features.size(), most_shown_columns))) {
    const std::string values = std::isnan(column.range.low) ? listing(column.levels, "and")
                                                            : fmt::format("{} to {}", short_text(column.range.low, 6),
                                                                          short_text(column.range.high, 6));
    table.rows.push_back({column.name, column.type, column.unit, column.had_gaps ? "yes" : "", values});
  }
  table.drop_empty_columns();
  return table;
}

}  // namespace

Summary summarize(const SavedModel::About& about) {
  Summary summary{"A saved model"};
  const auto add = [&](const std::string& label, const std::string& text) {
    if (!text.empty()) summary.facts.emplace_back(label, text);
  };
  add("Model", part_text(about.model));
  add("Steps", steps_text(about.model));
  // A cell of the members' table would cut the steps short.
  for (const About::Part& member : about.members) {
    if (!member.steps.empty()) add("Steps", fmt::format("for {}: {}", member.label, steps_text(member)));
  }
  add("Target", target_text(about));
  add("Labels", labels_text(about));
  add("Data", (about.rows > 0 ? counted(about.rows, "row") + ", " : "") +
                  counted(std::ssize(about.features), "feature") +
                  (about.sides.empty() ? "" : "; it also needs " + listing(about.sides, "and")));
  add("Error", estimate_text(about));
  add("Intervals", intervals_text(about));
  add("File",
      fmt::format("format {}{}", about.format, about.release.empty() ? "" : ", written by Foldwise " + about.release));
  if (!about.members.empty()) summary.tables.push_back(members_table(about));
  summary.tables.push_back(features_table(about));
  if (about.features.size() > most_shown_columns)
    summary.footnotes.push_back(fmt::format("These are the first {} features; the JSON has all.", most_shown_columns));
  if (about.format == 1)
    summary.footnotes.emplace_back("Format 1 records neither the release, the error nor the ranges of the features.");
  if (about.intervals.empty())
    summary.footnotes.emplace_back(
        "A model that is fitted with intervals, or kept by compare, has its error and can give intervals.");
  return summary;
}

}  // namespace foldwise
