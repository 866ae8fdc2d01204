#include "report/highlights.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/doubts.hpp"
#include "report/explanation.hpp"
#include "report/pairs.hpp"
#include "text/spec.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_a_share(const PlanInfo& plan) { return (plan.loss_capabilities & can::zero_one) != 0; }

/// A share is shown as a percentage, with the digits that `typical` needs.
std::string shown_like(double typical, const PlanInfo& plan, double error, const Rounding& round) {
  const double from_edge = std::min(typical, 1 - typical);
  return is_a_share(plan) ? fmt::format("{:.{}f}%", 100 * error, from_edge > 0 && from_edge < 0.001 ? 2 : 1)
                          : round(error);
}

std::string shown_error(const PlanInfo& plan, double error, const Rounding& round) {
  return shown_like(error, plan, error, round);
}

std::string meaning_of_error(const CompareResult& result) {
  const PlanInfo& plan = result.plan;
  const std::string& target = result.data.target;
  if (is_a_share(plan))
    return fmt::format("of new rows get the {} {}", plan.higher_is_better ? "right" : "wrong", target);
  if (error_word(plan) == "RMSE")
    return fmt::format("is the root mean squared error (RMSE), in the units of {}", target);
  if ((plan.loss_capabilities & can::auc) != 0)
    return "is the chance of ranking a positive row above a negative one (AUC)";
  if (parse_spec(plan.loss).name == "absolute") return "is the mean miss, in the units of " + target;
  return fmt::format("is the {} on new rows, where {} is better", loss_label(plan),
                     plan.higher_is_better ? "higher" : "lower");
}

/// The recall of the rare class, since a low error rate can hide that it is seldom found.
std::string rare_class_sentence(const CompareResult& result, const ModelResult& model) {
  if (!result.ranking || result.ranking->rare_class < 0 || model.confusion.empty()) return {};
  const Index rare = result.ranking->rare_class;
  const Index classes = std::ssize(result.data.classes);
  const std::span<const double> counts = std::span(model.confusion).subspan(rare * classes, classes);
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  return total > 0 ? fmt::format(" Of the rare {} rows, {} are found.", in_quotes(result.data.classes[rare]),
                                 percent(counts[rare] / total))
                   : "";
}

Summary::Highlight error_highlight(const CompareResult& result, const ModelResult& model, const Measure& error,
                                   const Rounding& round) {
  const auto shown = [&](double value) { return shown_like(error.value, result.plan, value, round); };
  const std::string range = std::isnan(error.interval.low)
                                ? ""
                                : fmt::format(" The true figure probably lies between {} and {}.",
                                              shown(error.interval.low), shown(error.interval.high));
  const std::string of_single_rows =
      error_word(result.plan) == "RMSE" ? " A single miss is usually smaller, but can be far larger." : "";
  const std::string of_later_dates = mixes_dates(result) ? " On later dates it may be much worse." : "";
  return {
      result.plan.higher_is_better ? "How good it will be" : "How wrong it will be", shown(error.value),
      meaning_of_error(result) + '.' + range + of_single_rows + rare_class_sentence(result, model) + of_later_dates};
}

Summary::Highlight leak_highlight(const CompareResult& result, double error, const Rounding& round) {
  return {"Check this first", "Possible leak",
          fmt::format("The test rows give {} of {}, but the columns may give {} away. If so, new rows will do worse.",
                      measure_phrase(result.plan), shown_error(result.plan, error, round), result.data.target)};
}

Summary::Highlight gain_highlight(const CompareResult& result, double error, double baseline, const Rounding& round) {
  const PlanInfo& plan = result.plan;
  const std::string guess =
      fmt::format("The best guess that ignores the data's columns gives {}.", shown_error(plan, baseline, round));
  const bool is_ahead = plan.higher_is_better ? error > baseline : error < baseline;
  const bool may_be_better = result.chosen != result.baseline && is_ahead;
  if (!may_be_better || !result.beats_baseline || !result.beats_baseline->distinct) {
    if (!result.ranking || !(result.ranking->auc.interval.low > 0.5))
      return {"Against guessing", may_be_better ? "Not shown to be better" : "No better", guess};
    return {"Against guessing", "Better at ranking",
            fmt::format("{} ranks the rows with an AUC of {:.2f}, where chance gives 0.5. But the predicted labels are "
                        "{} than guessing. {}",
                        result.ranking->model, result.ranking->auc.value,
                        may_be_better ? "not shown to be better" : "no better", guess)};
  }
  if (plan.higher_is_better || !(error >= 0))
    return {"Against guessing", "Better by " + shown_error(plan, std::abs(error - baseline), round), guess};
  return {"Against guessing", percent(1 - error / baseline) + " less error", guess};
}

Summary::Highlight reliance_highlight(const CompareResult::Explanation& explanation, bool beats_baseline) {
  const std::string title = "What matters most";
  const std::vector<std::string> leading = leading_features(explanation);
  if (leading.size() == 1)
    return {title, leading.front(), fmt::format("is the only column that clearly matters to {}.", explanation.model)};
  if (leading.size() > 1) {
    return {title, leading.front(),
            fmt::format("matters most to {}, and then {}.", explanation.model,
                        listing(std::span(leading).subspan(1), "and"))};
  }
  std::vector<std::string> first;
  for (const auto& [feature, rise] : explanation.importance) {
    if (beats_baseline && rise.value > 0 && first.size() < 2) first.push_back(feature);
  }
  return {title, "No single column",
          first.empty() ? "stands out clearly." : "stands out clearly. The likeliest: " + listing(first, "and") + '.'};
}

}  // namespace

std::vector<Summary::Highlight> highlights_of(const CompareResult& result, const Rounding& round) {
  const ModelResult& model =
      *model_named(result, result.explains && result.explanation ? result.explanation->model : result.chosen);
  const Measure own{model.error, model.interval};
  const Measure error = result.explains ? own : result.selection.value_or(own);
  const bool may_leak = suspects_leak(result);
  std::vector highlights{may_leak ? leak_highlight(result, error.value, round)
                                  : error_highlight(result, model, error, round)};
  if (const ModelResult* baseline = model_named(result, result.baseline);
      !may_leak && baseline != nullptr && baseline->failure.empty())
    highlights.push_back(gain_highlight(result, error.value, baseline->error, round));
  if (result.explanation && !result.explanation->importance.empty())
    highlights.push_back(
        reliance_highlight(*result.explanation, result.beats_baseline && result.beats_baseline->distinct));
  return highlights;
}

}  // namespace foldwise
