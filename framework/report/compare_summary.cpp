#include <fmt/core.h>

#include <cmath>

#include "options/messages.hpp"
#include "report/explanation.hpp"
#include "report/highlights.hpp"
#include "report/pairs.hpp"
#include "report/phrases.hpp"
#include "report/verdict_sentences.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string difference_text(const PairResult& pair, const Rounding& usual) {
  // A difference that the test finds must not be rounded away.
  const bool is_hidden = (pair.interval.low > 0 || pair.interval.high < 0) && usual(pair.difference) == usual(0.0);
  const Rounding round = is_hidden ? Rounding::for_measure({pair.difference, pair.interval}) : usual;
  const std::string text = round.with_sign(pair.difference);
  return std::isnan(pair.interval.low)
             ? text
             : fmt::format("{} ({} to {})", text, round(pair.interval.low), round(pair.interval.high));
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

std::string standing_text(const CompareResult& result, const ModelResult& model) {
  if (result.models.size() == 1 || !model.failure.empty() || result.chosen.empty()) return {};
  if (!may_be_best(result, model.name)) return "no";
  return model.name == result.chosen || against_chosen(result, model.name).tested ? "yes" : "not tested";
}

TextTable model_table(const CompareResult& result, const Rounding& round) {
  TextTable table{{{"model"},
                   {error_word(result.plan), true},
                   {percent(result.plan.level) + " interval"},
                   {"may be best"},
                   {"minus best"}}};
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

    auto& row = table.rows.emplace_back(
        std::vector<TextTable::Entry>{{model->name, best},
                                      {model->failure.empty() ? round(model->error) : "failed", best},
                                      round(model->interval),
                                      standing_text(result, *model),
                                      difference_text(against_chosen(result, model->name), round_difference)});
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

/// Whether some model may be best although the interval of its difference from the chosen one misses 0.
bool allowance_shows(const CompareResult& result) {
  return std::any_of(result.best_set.begin(), result.best_set.end(), [&](const std::string& name) {
    const Interval interval = against_chosen(result, name).interval;
    return interval.low > 0 || interval.high < 0;
  });
}

}  // namespace

Summary summarize(const CompareResult& result) {
  if (result.explains && result.explanation) return explanation_summary(result);
  Summary summary = study_summary(
      result.baseline.empty() ? "How wrong are these predictions?" : "Which model, and how wrong will it be?", result);
  if (result.models.empty()) return summary;
  const ModelResult* chosen = chosen_model(result);
  const ModelResult& typical = *in_order(result).front();
  const Rounding round = Rounding::for_measure({typical.error, typical.interval});
  summary.tables.push_back(model_table(result, round));
  if (TextTable extras = extras_table(result); !extras.rows.empty()) summary.tables.push_back(std::move(extras));

  if (chosen == nullptr) {
    summary.verdict.emplace_back("No model that was asked for completed.");
  } else {
    summary.verdict = verdict_sentences(result, round);
    if (!result.baseline.empty()) summary.highlights = highlights_of(result, round);
    if (allowance_shows(result)) {
      summary.footnotes.emplace_back(
          "\"May be best\" allows for the number of models. The differences' intervals do not, so one can miss 0 by "
          "chance.");
    }
    if (is_spatial(result.plan)) {
      summary.footnotes.emplace_back(
          "Blocks are taken as independent; if neighbouring ones are alike, give them a larger side= or a buffer=.");
    } else if (result.data.groups == 0 && !result.data.timed) {
      summary.footnotes.emplace_back(
          spelled(compose("Rows are taken as independent; if they are not, see [group] and [time].")));
    }
  }
  for (const ModelResult& model : result.models) {
    if (!model.failure.empty()) summary.verdict.push_back(fmt::format("{} failed {}", model.name, model.failure));
  }
  return summary;
}

}  // namespace foldwise
