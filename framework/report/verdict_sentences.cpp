#include "report/verdict_sentences.hpp"

#include <fmt/core.h>

#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "report/doubts.hpp"
#include "report/pairs.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The models that completed, besides the chosen one, by what the tests say of each.
struct Rivals {
  explicit Rivals(const CompareResult& result) {
    for (const ModelResult* model : in_order(result)) {
      if (model->name == result.chosen || !model->failure.empty()) continue;
      const PairResult pair = against_chosen(result, model->name);
      const bool leads = result.plan.higher_is_better ? pair.difference > 0 : pair.difference < 0;
      // The baseline has a sentence of its own, unless it is the better one.
      if (model->name == result.baseline) {
        if (leads && pair.distinct && !std::isnan(pair.interval.low)) better.push_back(model->name);
        continue;
      }
      const bool counts_wins = pair.distinct && std::isnan(pair.interval.low);
      (!may_be_best(result, model->name)              ? worse
       : !pair.tested                                 ? untested
       : leads && !may_be_best(result, result.chosen) ? better
       : counts_wins                                  ? apart
                                                      : alike)
          .push_back(model->name);
    }
  }

  [[nodiscard]] std::size_t count() const {
    return alike.size() + worse.size() + better.size() + apart.size() + untested.size();
  }

  std::vector<std::string> alike;
  std::vector<std::string> worse;
  std::vector<std::string> better;  ///< Found better by the comparison, which may have its own splits.
  std::vector<std::string> apart;   ///< Told apart by a test that may count wins and ignore the mean.
  std::vector<std::string> untested;
};

std::string expectation_sentence(const CompareResult& result, const Rounding& round) {
  const ModelResult& chosen = *chosen_model(result);
  const bool was_picked = Rivals(result).count() > 0 && result.chosen != result.baseline;
  std::string text = fmt::format("Expect {} of {} {}{}.", measure_phrase(result.plan),
                                 round.with_interval(result.selection.value_or(Measure{chosen.error, chosen.interval})),
                                 chosen.estimand == "next-period-risk" ? "in the next period"
                                 : is_spatial(result.plan)             ? "at new places"
                                 : mixes_dates(result)                 ? "on new rows from the same period"
                                                                       : "on new rows",
                                 result.selection ? ", counting the choice among models"
                                 : was_picked     ? ", or slightly worse, since the best of several was picked"
                                                  : "");
  const ModelResult* baseline = model_named(result, result.baseline);
  if (baseline == nullptr || baseline == &chosen || !baseline->failure.empty()) return text;
  // The digits that suit a nearly perfect model are far too many for the baseline.
  const Rounding fitting =
      baseline->error > 100 * chosen.error ? Rounding::for_measure({baseline->error, baseline->interval}) : round;
  return fmt::format("{} {} gives {}.", text, result.plan.shown_as_root ? "Predicting the mean" : "The best constant",
                     fitting(baseline->error));
}

/// If the headline error, which counts the choice among models, is far from the chosen model's own, says why.
std::string gap_sentence(const CompareResult& result, const Rounding& round) {
  if (!result.selection) return {};
  const double own = chosen_model(result)->error;
  const auto [value, interval] = *result.selection;
  if (!(own < (value + interval.low) / 2 || own > (value + interval.high) / 2)) return {};
  return fmt::format(
      "That differs from the {} of {} itself, because on many splits the training rows favoured another model. So the "
      "choice is not a stable one.",
      round(own), result.chosen);
}

/// The clause on the simplest model, to follow the list of the rivals that cannot be told from the chosen one.
std::string simplest_clause(const CompareResult& result, const Rivals& rivals) {
  if (result.simplest.empty() || result.simplest == result.baseline || rivals.alike.empty()) return {};
  if (rivals.alike == std::vector{result.simplest}) return ", which is simpler";
  if (result.simplest == result.chosen) return fmt::format(". Of these, {} is also the simplest", result.chosen);
  return fmt::format(". Of these, {} is the simplest", result.simplest);
}

std::string baseline_sentence(const CompareResult& result) {
  if (!result.beats_baseline) return {};
  if (result.chosen == result.baseline) return " No model beats the baseline, which ignores the features.";
  if (!result.beats_baseline->tested) return " The choice could not be tested against the baseline.";
  if (result.beats_baseline->distinct) return " The choice beats the baseline.";
  const bool has_few_splits = result.plan.splits > 1 && result.plan.splits < 10 && !result.data.timed;
  return " The choice is not shown to beat the baseline, which ignores the features and is the simplest." +
         (has_few_splits ? fmt::format(" A test on only {} has little power.", counted(result.plan.splits, "split"))
                         : "");
}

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
  if (rivals.worse.size() == rivals.count()) add(rivals.worse, ", and is clearly better than ", "and");
  if (rivals.worse.size() == rivals.count() && !rivals.worse.empty() &&
      std::abs(against_chosen(result, rivals.worse.front()).difference) < 1e-3 * std::abs(order[0]->error))
    text += fmt::format(", though it leads {} by less than 0.1%", rivals.worse.front());
  add(rivals.apart, fmt::format("; {} tells it from ", result.plan.comparison), "and");
  add(rivals.better, fmt::format("; yet {} finds it worse than ", result.plan.comparison), "and");
  add(rivals.untested, "; it could not be tested against ", "or");
  add(rivals.alike, "; these data cannot tell it from ", "or");
  return text + simplest_clause(result, rivals) + '.' + baseline_sentence(result);
}

/// The error rate hides a model that ranks the rows well, but seldom predicts the rarer class.
std::string auc_sentence(const CompareResult& result, const CompareResult::Ranking& ranking) {
  const Rounding round(ranking.auc.value, undefined);
  const std::string opening =
      ranking.rare_class < 0
          ? "Yet the ranking is better than chance:"
          : fmt::format("Only {} of the rows are {}, so counting wrong labels says little about finding them.",
                        percent(result.data.class_shares[ranking.rare_class]),
                        in_quotes(result.data.classes[ranking.rare_class]));
  const std::string of_chosen = ranking.model == result.chosen || std::isnan(ranking.chosen_auc)
                                    ? ""
                                    : fmt::format(", where {} has {}", result.chosen, round(ranking.chosen_auc));
  return spelled(compose(
      "{} {} ranks the rows with an AUC of {}{}{}. To choose by the ranking, pass [loss auc]; if one kind of mistake "
      "costs more, [loss cost:file=FILE].",
      opening, ranking.model, round.with_interval(ranking.auc),
      ranking.auc.interval.low > 0.5 ? "" : ", which may be no better than chance", of_chosen));
}

/// A caveat for the cases in which the interval is known to cover less often than its level says. Otherwise empty.
std::string caveat_sentence(const CompareResult& result) {
  const ModelResult& chosen = *chosen_model(result);
  if (std::isnan(chosen.interval.low) || chosen.estimand == "next-period-risk") return {};
  if (result.data.timed) return "The interval assumes that nothing drifts over time, so it may be too narrow.";
  const Index units = std::llround(result.effective_units);
  const Index groups = result.plan.splits > 1 ? result.data.groups : 0;
  const bool has_uneven_weights = result.data.weighted && units < 100 && 2 * units < result.data.rows;
  if (result.skewness > 0.25 && result.plan.estimator == defaults::estimator(1)) {
    return spelled(compose(
        "A few large losses make much of the error, so the interval may be too narrow. [estimator {}] allows for that.",
        defaults::estimator(2)));
  }
  if (units >= 30 && !has_uneven_weights) return {};
  const std::string amount = 5 * units < 4 * groups   ? fmt::format("{}, which are so uneven that they count as {}",
                                                                    counted(groups, "group"), units)
                             : result.data.groups > 0 ? counted(std::max(groups, units), "group")
                             : result.data.weighted   ? counted(units, "effective row") + ", given the weights"
                                                      : counted(units, "test row");
  return fmt::format("The interval rests on only {}, so it may be too narrow.", amount);
}

}  // namespace

std::vector<std::string> verdict_sentences(const CompareResult& result, const Rounding& round) {
  std::vector<std::string> sentences{expectation_sentence(result, round)};
  sentences.push_back(leak_sentence(result));
  sentences.push_back(gap_sentence(result, round));
  if (result.models.size() > 1) sentences.push_back(ranking_sentence(result));
  if (result.ranking) sentences.push_back(auc_sentence(result, *result.ranking));
  sentences.push_back(caveat_sentence(result));
  std::erase(sentences, "");
  return sentences;
}

}  // namespace foldwise
