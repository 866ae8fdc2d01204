// The summaries of simulate, bound, shatter and rank.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "report/phrases.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

using Candidate = SimulateResult::Candidate;

TextTable candidate_table(const SimulateResult& result, const Candidate* best, const Rounding& round) {
  TextTable table{.columns = {{"model"}, {"settings"}}, .key_columns = 2};
  for (const char* title : {"risk", "bias2", "variance", "noise", "KL", "estimate", "coverage"})
    table.columns.push_back({title, true});
  for (const CriterionInfo& criterion : result.criteria) table.columns.push_back({criterion.name, true});
  for (const Candidate& one : result.candidates) {
    auto& row = table.rows.emplace_back(
        std::vector<TextTable::Entry>{{one.model, &one == best},
                                      {one.setting_text, &one == best},
                                      {one.failure.empty() ? round(one.risk) : "failed", &one == best},
                                      round(one.bias2),
                                      round(one.variance),
                                      round(one.noise),
                                      Rounding(0.1, 1e-3)(one.kl),
                                      round(one.error),
                                      percent(one.coverage)});
    for (std::size_t index = 0; index < result.criteria.size(); ++index) {
      row.emplace_back(result.criteria[index].in_loss_units ? round(one.criteria[index])
                                                            : Rounding(100, 0.1)(one.criteria[index]));
    }
  }
  table.drop_empty_columns();
  return table;
}

TextTable rule_table(const SimulateResult& result, const Rounding& round) {
  TextTable table{{{"chosen by"}, {"risk of its pick", true}, {"commonest pick"}, {"share", true}}};
  for (const SimulateResult::Rule& rule : result.rules) {
    if (rule.shares.empty()) continue;
    const auto commonest = std::max_element(rule.shares.begin(), rule.shares.end());
    table.rows.push_back({rule.name, round(rule.risk),
                          candidate_name(result.candidates[commonest - rule.shares.begin()]), percent(*commonest)});
  }
  return table;
}

TextTable rejection_table(const SimulateResult& result, const Rounding& round) {
  TextTable table{{{"a"}, {"b"}, {"risk a - b", true}, {result.plan.comparison + " rejects", true}}};
  for (const SimulateResult::Pair& pair : result.comparisons) {
    table.rows.push_back({candidate_name(result.candidates[pair.a]), candidate_name(result.candidates[pair.b]),
                          round.with_sign(pair.difference), percent(pair.rejections)});
  }
  return table;
}

}  // namespace

Summary summarize(const SimulateResult& result) {
  Summary summary = study_summary("Estimates beside the truth", result);
  summary.facts.front().second = fmt::format("{} of {} from {}", counted(result.trials, "training set"),
                                             counted(result.data.rows, "row"), result.generator);
  const Candidate* best = nullptr;
  for (const Candidate& one : result.candidates) {
    if (!one.failure.empty()) {
      if (summary.footnotes.size() < 5)
        summary.footnotes.push_back(fmt::format("{} failed {}", candidate_name(one), one.failure));
    } else if (best == nullptr || (one.risk - best->risk) * (result.plan.higher_is_better ? -1 : 1) < 0) {
      best = &one;
    }
  }
  const Rounding round = Rounding::for_all({best != nullptr ? best->risk : 1});
  summary.tables.push_back(candidate_table(result, best, round));
  if (best == nullptr) {
    summary.verdict.emplace_back("Every candidate failed.");
    return summary;
  }
  if (result.candidates.size() > 1) summary.tables.push_back(rule_table(result, round));
  if (result.candidates.size() > 1 && result.candidates.size() <= 5)
    summary.tables.push_back(rejection_table(result, round));
  summary.verdict.push_back(
      fmt::format("{} has the best true {}, {}{}.", candidate_name(*best),
                  result.plan.higher_is_better ? error_word(result.plan) : "risk", round(best->risk),
                  std::isnan(result.bayes_risk) ? "" : "; no model can do better than " + round(result.bayes_risk)));
  if (const std::optional<Candidate>& choice = result.selection) {
    summary.verdict.push_back(fmt::format(
        "Choosing among them on the inner splits, as compare does, truly gives {}. It is estimated at {}{}.",
        round(choice->risk), round(choice->error),
        std::isnan(choice->coverage) ? "" : ", with a coverage of " + percent(choice->coverage)));
  }
  summary.footnotes.push_back(fmt::format(
      "Coverage is of the {} by the {} interval of {}, give or take {}.", result.estimand, percent(result.plan.level),
      result.plan.estimator,
      percent(2 * std::sqrt(result.plan.level * (1 - result.plan.level) / static_cast<double>(result.trials)))));
  if (std::any_of(result.candidates.begin(), result.candidates.end(),
                  [](const Candidate& one) { return one.bias2 < 0; }))
    summary.footnotes.emplace_back(
        spelled(compose("bias2 is an unbiased estimate, so it can fall below 0. More [trials] settle it.")));
  if (!result.data.classes.empty() && !std::isnan(best->bias2))
    summary.footnotes.emplace_back(
        "For classes, bias, variance and noise are Domingos's, and do not add up to the risk.");
  return summary;
}

Summary summarize(const BoundResult& result) {
  return {.title = "A bound on the risk",
          .verdict = {fmt::format("With {} and a training error of {}, {} bounds the risk by {}.{}",
                                  counted(result.rows, "row"), short_text(result.error, 6), result.criterion,
                                  short_text(result.value, 6),
                                  result.vacuous ? " That is vacuous: it promises nothing." : "")}};
}

Summary summarize(const ShatterResult& result) {
  TextTable table{{{"points", true}, {"labellings", true}, {"realized", true}, {""}}};
  for (Index points = 1; points <= std::ssize(result.labellings); ++points) {
    const Index realized = result.labellings[points - 1];
    table.rows.push_back({std::to_string(points), std::to_string(Index{1} << points), std::to_string(realized),
                          realized == Index{1} << points ? "shattered" : ""});
  }
  return {.title = "How many labellings can it realize?",
          .tables = {table},
          .verdict = {fmt::format("In {}, {} has a VC dimension of at least {}.",
                                  counted(result.dimensions, "dimension"), result.model, result.vc_dimension)},
          .footnotes = {
              "These are lower bounds: other placements of the points, or a fit with less penalty, may realize more."}};
}

Summary summarize(const RankResult& result) {
  if (result.mean_ranks.empty()) return {};
  const std::string& best = result.mean_ranks.front().first;
  TextTable table{{{"model"}, {"mean rank", true}, {"behind best", true}, {""}}};
  std::vector<std::string> alike;
  for (const auto& [name, rank] : result.mean_ranks) {
    const double gap = rank - result.mean_ranks.front().second;
    if (name != best && gap <= result.critical_difference) alike.push_back(name);
    table.rows.push_back({{name, name == best},
                          fmt::format("{:.2f}", rank),
                          name == best ? "" : fmt::format("{:.2f}", gap),
                          gap > result.critical_difference ? "worse" : ""});
  }
  const std::string p = result.p < 0.01 ? "p < 0.01" : "p = " + p_text(result.p);
  return {
      "Which model, over several data sets?",
      {{"Data", fmt::format("{} on {}", counted(std::ssize(result.mean_ranks), "model"),
                            counted(std::ssize(result.data_sets), "data set"))}},
      {table},
      {result.p < 1 - result.level
           ? fmt::format("The models differ (Friedman, {}). {} ranks best{}.", p, best,
                         alike.empty() ? ", clearly" : "; these data sets cannot tell it from " + listing(alike, "or"))
           : fmt::format("{} ranks best, but these data sets do not show that the models differ (Friedman, {}).", best,
                         p)},
      {fmt::format("Mean ranks differ if they are more than {:.2f} apart (Nemenyi, {}).", result.critical_difference,
                   percent(result.level))}};
}

}  // namespace foldwise
