#include <fmt/core.h>

#include <cmath>

#include "options/messages.hpp"
#include "report/pairs.hpp"
#include "report/phrases.hpp"
#include "text/numbers.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The chosen model first, then the others from best to worst, then those that failed.
std::vector<const ModelResult*> in_order(const CompareResult& result) {
  std::vector<const ModelResult*> models;
  for (const ModelResult& model : result.models) models.push_back(&model);
  const auto key = [&](const ModelResult* model) {
    return std::tuple(model->name != result.chosen, !model->failure.empty(),
                      model->failure.empty() ? (result.plan.higher_is_better ? -model->error : model->error) : 0);
  };
  std::stable_sort(models.begin(), models.end(),
                   [&](const ModelResult* a, const ModelResult* b) { return key(a) < key(b); });
  return models;
}

std::string difference_text(const PairResult& pair, const Rounding& round) {
  const std::string text = round.with_sign(pair.difference);
  return std::isnan(pair.interval.low)
             ? text
             : fmt::format("{} ({}, {})", text, round(pair.interval.low), round(pair.interval.high));
}

/// Paired differences are often known far better than the errors themselves.
Rounding difference_rounding(const CompareResult& result, const ModelResult& typical) {
  const double of_error = (typical.interval.high - typical.interval.low) / 2;
  double finest = of_error;
  for (const ModelResult& model : result.models) {
    const Interval interval = against_chosen(result, model.name).interval;
    if (interval.high > interval.low) finest = std::min(finest, (interval.high - interval.low) / 2);
  }
  return {std::max(std::abs(typical.error), std::abs(typical.interval.high)), std::max(finest, of_error / 100)};
}

TextTable model_table(const CompareResult& result, const Rounding& round) {
  TextTable table{{{"model"},
                   {error_word(result.plan), true},
                   {percent(result.plan.level) + " interval"},
                   {"minus best"},
                   {"p", true}}};
  std::vector<Rounding> metric_roundings;
  for (std::size_t metric = 0; metric < result.models.front().metrics.size(); ++metric) {
    const Measure& typical = in_order(result).front()->metrics[metric].second;
    metric_roundings.emplace_back(typical.value, undefined);
    table.columns.push_back({result.models.front().metrics[metric].first, true});
  }
  table.columns.push_back({"settings"});
  const Rounding round_difference = difference_rounding(result, *in_order(result).front());

  for (const ModelResult* model : in_order(result)) {
    const bool best = model->name == result.chosen;
    const PairResult pair = against_chosen(result, model->name);
    auto& row = table.rows.emplace_back(std::vector<TextTable::Entry>{
        {model->name, best},
        {model->failure.empty() ? round(model->error) : "failed", best},
        round(model->interval),
        best && result.models.size() > 1 ? "best" : difference_text(pair, round_difference),
        p_text(pair.p_adjusted)});
    for (std::size_t metric = 0; metric < metric_roundings.size(); ++metric)
      row.emplace_back(metric_roundings[metric](model->metrics[metric].second.value));
    row.emplace_back(std::string(trim(
        model->setting_text +
        (std::isnan(model->threshold) ? "" : " threshold=" + short_text(std::clamp(model->threshold, -1e9, 1e9), 2)))));
  }
  table.drop_empty_columns();
  return table;
}

/// For methods that say more than a p, such as a posterior.
TextTable extras_table(const CompareResult& result) {
  TextTable table{{{"a - b"}}};
  for (const PairResult& pair : result.comparisons) {
    if (pair.extras.empty() || (pair.a != result.chosen && pair.b != result.chosen)) continue;
    for (std::size_t extra = table.columns.size() - 1; extra < pair.extras.size(); ++extra)
      table.columns.push_back({pair.extras[extra].first, true});
    auto& row = table.rows.emplace_back(1, TextTable::Entry(pair.a + " - " + pair.b));
    for (const auto& extra : pair.extras)
      row.emplace_back(extra.second == std::floor(extra.second) ? exact_text(extra.second)
                                                                : fmt::format("{:.3f}", extra.second));
  }
  for (auto& row : table.rows) row.resize(table.columns.size());
  return table;
}

/// The rivals of the chosen model, by what the comparison says of each.
struct Rivals {
  explicit Rivals(const CompareResult& result) {
    const double worse_side = result.plan.higher_is_better ? -1 : 1;
    for (const ModelResult* model : in_order(result)) {
      if (model->name == result.chosen || !model->failure.empty()) continue;
      const PairResult pair = against_chosen(result, model->name);
      // A test may have splits of its own, and one without an interval may not be about the mean at all.
      std::vector<std::string>& told_apart = std::isnan(pair.interval.low)      ? apart
                                             : worse_side * pair.difference > 0 ? worse
                                                                                : better;
      (!pair.tested ? untested : pair.distinct ? told_apart : alike).push_back(model->name);
    }
  }

  std::vector<std::string> alike;
  std::vector<std::string> worse;
  std::vector<std::string> better;
  std::vector<std::string> apart;
  std::vector<std::string> untested;
};

std::string ranking_sentence(const CompareResult& result) {
  const Rivals rivals(result);
  const std::vector<const ModelResult*> order = in_order(result);
  const bool tied =
      order[1]->failure.empty() && !is_better(order[0]->error, order[1]->error, result.plan.higher_is_better);
  std::string text = fmt::format("{} {} the {} {}", result.chosen, tied ? "shares" : "has",
                                 result.plan.higher_is_better ? "highest" : "lowest", error_word(result.plan));
  const auto add = [&](const std::vector<std::string>& names, const std::string& opening, const char* conjunction) {
    if (!names.empty()) text += opening + listing(names, conjunction);
  };
  if (rivals.alike.empty()) add(rivals.worse, ", and is clearly better than ", "and");
  add(rivals.alike, "; these data cannot tell it from ", "or");
  add(rivals.apart, fmt::format("; {} tells it from ", result.plan.comparison), "and");
  add(rivals.better, fmt::format("; yet {} finds it worse than ", result.plan.comparison), "and");
  add(rivals.untested, "; it could not be tested against ", "or");

  const auto has_baseline = [&](const std::vector<std::string>& names) {
    return std::find(names.begin(), names.end(), result.baseline) != names.end();
  };
  if (result.chosen == result.baseline) return text + ". No model beats the baseline, which ignores the features.";
  if (has_baseline(rivals.alike) || has_baseline(rivals.better))
    return text + ". So it is not shown to beat the baseline, which ignores the features.";
  return text + (!rivals.alike.empty() && has_baseline(rivals.worse) ? ". It beats the baseline." : ".");
}

std::string expectation_sentence(const CompareResult& result, const ModelResult& chosen, const Rounding& round) {
  const Measure measure = result.selection.value_or(Measure{chosen.error, chosen.interval});
  const std::string interval = std::isnan(measure.interval.low) ? "" : " (" + round(measure.interval) + ')';
  const auto competed = [&](const ModelResult& model) {
    return model.failure.empty() && model.name != result.baseline;
  };
  const bool has_rivals = std::count_if(result.models.begin(), result.models.end(), competed) > 1;
  return fmt::format("Expect {}{} on new rows{}.", round(measure.value), interval,
                     result.selection ? ", counting the choice among models"
                     : has_rivals     ? ", or slightly worse, since the best of several was picked"
                                      : "");
}

bool adjustment_shows(const CompareResult& result) {
  return std::any_of(result.models.begin(), result.models.end(), [&](const ModelResult& model) {
    const PairResult pair = against_chosen(result, model.name);
    return pair.p_adjusted > pair.p && !pair.distinct && (pair.interval.low > 0 || pair.interval.high < 0);
  });
}

}  // namespace

Summary summarize(const CompareResult& result) {
  Summary summary = study_summary(
      result.baseline.empty() ? "How wrong are these predictions?" : "Which model, and how wrong will it be?", result);
  if (result.models.empty()) return summary;
  const ModelResult* chosen = chosen_model(result);
  const ModelResult& typical = *in_order(result).front();
  const Rounding round(std::max(std::abs(typical.error), std::abs(typical.interval.high)),
                       (typical.interval.high - typical.interval.low) / 2);
  summary.tables.push_back(model_table(result, round));
  if (TextTable extras = extras_table(result); !extras.rows.empty()) summary.tables.push_back(std::move(extras));

  if (chosen == nullptr) {
    summary.verdict.emplace_back("No model that was asked for completed.");
  } else {
    if (result.models.size() > 1) summary.verdict.push_back(ranking_sentence(result));
    summary.verdict.push_back(expectation_sentence(result, *chosen, round));
    if (adjustment_shows(result)) {
      summary.footnotes.push_back(
          fmt::format("p allows for testing {} (Holm). Intervals do not, so one can miss 0 by chance.",
                      counted(std::ssize(result.comparisons), "pair")));
    }
    if (result.data.groups == 0 && !result.data.timed)
      summary.footnotes.emplace_back(
          spelled(compose("Rows are taken as independent; if they are not, see [group] and [time].")));
  }
  for (const ModelResult& model : result.models) {
    if (!model.failure.empty()) summary.verdict.push_back(fmt::format("{} failed {}", model.name, model.failure));
  }
  return summary;
}

}  // namespace foldwise
