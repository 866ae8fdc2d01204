// The summaries of tune, fit and curve.
#include <fmt/core.h>
#include <foldwise/abi/criterion.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "report/coefficient_table.hpp"
#include "report/phrases.hpp"
#include "text/numbers.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Appends a column. The entry of `pick` is starred, and the others leave room for the star.
void add_column(TextTable& table, const TuneResult& result, const std::string& title, const Rounding& round, Index pick,
                const std::function<double(const TuneResult::Candidate&)>& value,
                const std::function<bool(const TuneResult::Candidate&)>& is_vacuous = nullptr) {
  std::vector<double> values;
  std::transform(result.candidates.begin(), result.candidates.end(), std::back_inserter(values), value);
  table.columns.push_back({title + ' ', true});
  for (Index row = 0; row < std::ssize(values); ++row) {
    const std::string text =
        is_vacuous && is_vacuous(result.candidates[row]) ? '(' + round(values[row]) + ')' : round(values[row]);
    table.rows[row].emplace_back(text.empty() ? text : text + (row == pick ? '*' : ' '), row == pick);
  }
}

void add_criteria(const TuneResult& result, const Rounding& round, TextTable& table, Summary& summary) {
  std::map<std::string, std::vector<std::string>> by_reason;
  bool any_vacuous = false;
  for (std::size_t index = 0; index < result.criteria.size(); ++index) {
    const std::string& name = result.criteria[index].name;
    const auto is_vacuous = [&](const TuneResult::Candidate& one) {
      return lookup(one.ratings[index].extras, FW_EXTRA_VACUOUS) == 1.0;
    };
    add_column(
        table, result, name, result.criteria[index].in_loss_units ? round : Rounding(100, 1), result.picks[index],
        [&](const TuneResult::Candidate& one) { return one.ratings[index].value; }, is_vacuous);
    table.columns.push_back({"P(" + name + ')', true});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const Rating& rating = result.candidates[row].ratings[index];
      const std::optional<double> posterior = lookup(rating.extras, FW_EXTRA_POSTERIOR);
      table.rows[row].emplace_back(posterior ? fmt::format("{:.3f}", *posterior) : "");
      any_vacuous |= is_vacuous(result.candidates[row]);
      if (rating.reason.empty() || !result.candidates[row].failure.empty()) continue;
      std::vector<std::string>& names =
          by_reason[result.plan.models.size() > 1 ? " for " + result.candidates[row].model + ": " + rating.reason
                                                  : ": " + rating.reason];
      if (names.empty() || names.back() != name) names.push_back(name);
    }
  }
  if (any_vacuous) summary.footnotes.emplace_back("A bound in parentheses is vacuous: it promises nothing.");
  for (const auto& [reason, names] : by_reason)
    summary.footnotes.push_back(fmt::format("No {}{}.", listing(names, "or"), reason));
}

constexpr std::size_t most_numbers = 60;

TextTable number_table(const std::string& title, const NamedNumbers& numbers) {
  TextTable table{{{title}, {"value", true}}};
  for (std::size_t row = 0; row < std::min(numbers.size(), most_numbers); ++row)
    table.rows.push_back({numbers[row].first, fmt::format("{:.6g}", numbers[row].second)});
  if (numbers.size() > most_numbers)
    table.rows.push_back({fmt::format("and {} more: see the JSON", numbers.size() - most_numbers), ""});
  return table;
}

TextTable member_table(const FitResult& blend) {
  TextTable table{{{"member"}, {"weight", true}, {"settings"}}};
  for (const auto& [name, weight] : blend.members)
    table.rows.push_back({name, fmt::format("{:.2f}", weight), blend.member_settings[table.rows.size()].setting_text});
  table.drop_empty_columns();
  return table;
}

}  // namespace

Summary summarize(const TuneResult& result) {
  Summary summary = study_summary("Which setting?", result);
  TextTable table{.columns = {{"model"}, {"settings"}}, .key_columns = 2};
  Index least = -1;
  std::vector<std::string> failures;
  for (const TuneResult::Candidate& candidate : result.candidates) {
    const Index row = std::ssize(table.rows);
    table.rows.push_back({{candidate.model, row == result.best}, {candidate.setting_text, row == result.best}});
    if (!candidate.failure.empty()) {
      failures.push_back(fmt::format("{} failed {}", candidate_name(candidate), candidate.failure));
    } else if (is_better(candidate.error, least < 0 ? undefined : result.candidates[least].error,
                         result.plan.higher_is_better)) {
      least = row;
    }
  }
  const bool by_error = result.plan.select == "min" || result.plan.select == "one-se";
  const Rounding round = Rounding::for_all({least < 0 ? 1 : result.candidates[least].error});
  add_column(table, result, error_word(result.plan), round, by_error ? result.best : least,
             [](const TuneResult::Candidate& one) { return one.error; });
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (!result.candidates[row].failure.empty()) table.rows[row].back() = "failed ";
    if (result.candidates[row].dropped_after > 0) table.rows[row].back() = "dropped ";
  }
  add_column(table, result, "se", round, -1, [](const TuneResult::Candidate& one) { return one.standard_error; });
  add_column(table, result, "threshold", Rounding(1, 0.1), -1,
             [](const TuneResult::Candidate& one) { return one.threshold; });
  add_criteria(result, round, table, summary);
  table.drop_empty_columns();
  summary.tables.push_back(std::move(table));

  if (const auto dropped = std::ranges::count_if(result.candidates, &TuneResult::Candidate::dropped_after);
      dropped > 0) {
    summary.footnotes.push_back(
        fmt::format("The search dropped {} before the last split. An error from fewer splits would not be comparable, "
                    "so none is shown.",
                    counted(dropped, "setting")));
  }

  if (result.best < 0) {
    summary.verdict.emplace_back(failures.size() == result.candidates.size() ? "Every setting failed."
                                                                             : "No setting completed every split.");
  } else {
    const TuneResult::Candidate& best = result.candidates[result.best];
    summary.verdict.push_back(fmt::format("{} is chosen{}, with {} of {}.", candidate_name(best),
                                          result.plan.select == "min" ? "" : " by " + result.plan.select,
                                          measure_phrase(result.plan), round(best.error)));
    if (result.candidates.size() > 1)
      summary.verdict.emplace_back(
          result.plan.select == "min"
              ? "The winner's own score is optimistic, since it was picked for it; compare gives an honest one."
              : "These rows also made the choice, so its score may be optimistic; compare gives an honest one.");
    if (!result.criteria.empty())
      summary.footnotes.insert(
          summary.footnotes.begin(),
          "* marks each column's pick. For a criterion's scale and convention: foldwise plugin describe NAME");
  }
  if (const std::size_t count = failures.size(); count > 5) {
    failures.resize(4);
    failures.push_back(fmt::format("{} more failed: see the JSON.", count - 4));
  }
  summary.verdict.insert(summary.verdict.end(), failures.begin(), failures.end());
  return summary;
}

Summary summarize(const FitResult& result) {
  Summary summary = study_summary("The fitted model", result);
  if (!result.candidate.failure.empty()) {
    summary.verdict.push_back(fmt::format("{} failed: {}", candidate_name(result.candidate), result.candidate.failure));
    return summary;
  }
  if (!result.members.empty()) summary.tables.push_back(member_table(result));
  if (!result.coefficients.empty()) add_coefficients(result, summary);
  NamedNumbers facts = result.facts;
  std::erase_if(facts,
                [](const auto& fact) { return fact.first == FW_FACT_LOSS_LOW || fact.first == FW_FACT_LOSS_HIGH; });
  if (const auto error = lookup(facts, FW_FACT_TRAINING_ERROR);
      error && (result.plan.loss_capabilities & can::squared) != 0) {
    const double root = std::sqrt(*error);
    std::erase_if(facts, [](const auto& fact) { return fact.first == FW_FACT_TRAINING_ERROR; });
    facts.insert(facts.begin(), {"training RMSE", root});
  }
  summary.tables.push_back(number_table("fact", facts));
  summary.verdict.push_back(
      fmt::format("Fitted {} on all {}. Its training error is optimistic; compare gives an honest one.",
                  result.members.empty() ? candidate_name(result.candidate) : result.candidate.model,
                  counted(result.data.rows, "row")));
  return summary;
}

Summary summarize(const CurveResult& result) {
  Summary summary = study_summary("Would more rows help?", result);
  TextTable& table = summary.tables.emplace_back(TextTable{
      {{"model"}, {"rows", true}, {"training", true}, {"test", true}, {percent(result.plan.level) + " interval"}}});
  for (const CurveResult::Curve& model : result.models) {
    const CurveResult::Point& last = model.points.back();
    const Rounding round = Rounding::for_measure({last.error, last.interval});
    for (const CurveResult::Point& point : model.points) {
      table.rows.push_back({model.name, std::to_string(point.rows), round(point.training_error),
                            point.failure.empty() ? round(point.error) : "failed", round(point.interval)});
      if (!point.failure.empty())
        summary.footnotes.push_back(
            fmt::format("{} at {} failed {}", model.name, counted(point.rows, "row"), point.failure));
    }
    if (model.points.size() < 2 || std::isnan(last.error + model.points.end()[-2].error)) continue;
    const CurveResult::Point& before = model.points.end()[-2];
    summary.verdict.push_back(fmt::format("From {} to {}, the test {} of {} goes from {} to {}.", before.rows,
                                          counted(last.rows, "row"), error_word(result.plan), model.name,
                                          round(before.error), round(last.error)));
  }
  table.drop_empty_columns();
  return summary;
}

}  // namespace foldwise
