#include <fmt/core.h>

#include <cmath>

#include "report/doubts.hpp"
#include "report/explanation.hpp"
#include "report/highlights.hpp"
#include "report/pairs.hpp"
#include "report/phrases.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr std::size_t most_listed_features = 15;

/// The effect's lowest and highest values, in the order of the feature: "120 at 21, 190 at 35".
std::string effect_text(const CompareResult::Explanation::Effect& effect) {
  const std::vector<double>& values = effect.values;
  const auto [low, high] = std::ranges::minmax_element(values);
  if (*low == *high) return "none";
  const Rounding round(std::max(std::abs(*low), std::abs(*high)), *high - *low);
  const auto at = [&](auto value) {
    const auto point = value - values.begin();
    return fmt::format("{} at {}", round(*value),
                       effect.labels.empty() ? short_text(effect.points[point], 4) : effect.labels[point]);
  };
  return fmt::format("{}, {}", at(std::min(low, high)), at(std::max(low, high)));
}

TextTable importance_table(const CompareResult& result) {
  const CompareResult::Explanation& explanation = *result.explanation;
  const bool names_class = result.data.classes.size() > 2;
  TextTable table{{{"feature"},
                   {importance_label(result.plan), true},
                   {percent(result.plan.level) + " interval"},
                   {explanation.effects.empty() || names_class ? "extremes of the effect"
                                                               : effect_label(result, explanation.effects.front())}}};
  if (explanation.importance.empty()) return table;
  table.caption = fmt::format("Importance: what shuffling each column does to {}.",
                              counted(explanation.sampled_rows, "held-out row"));
  const Rounding round = Rounding::for_measure(explanation.importance.front().rise);
  for (const auto& [feature, rise] :
       std::span(explanation.importance).first(std::min(explanation.importance.size(), most_listed_features))) {
    const auto effect = std::ranges::find(explanation.effects, feature, &CompareResult::Explanation::Effect::feature);
    const std::string text =
        effect == explanation.effects.end() ? "" : (names_class ? effect->of_class + ": " : "") + effect_text(*effect);
    table.rows.push_back({{feature, rise.interval.low > 0}, round(rise.value), round(rise.interval), text});
  }
  table.drop_empty_columns();
  return table;
}

TextTable slice_table(const CompareResult& result, const std::vector<CompareResult::Explanation::Slice>& slices,
                      const Rounding& round) {
  const bool of_periods = !slices.empty() && slices.front().column.empty();
  TextTable table{{{"column"},
                   {of_periods ? "from" : "level"},
                   {"rows", true},
                   {error_word(result.plan), true},
                   {percent(result.plan.level) + " interval"},
                   {"baseline", true}},
                  {},
                  2,
                  of_periods ? "The error over time." : "The error in each slice."};
  for (const CompareResult::Explanation::Slice& slice : slices) {
    table.rows.push_back({slice.column, slice.level, with_thousands(std::to_string(slice.rows)),
                          std::isnan(slice.error.value) ? "undefined" : round(slice.error.value),
                          round(slice.error.interval), round(slice.baseline)});
  }
  table.drop_empty_columns();
  return table;
}

TextTable calibration_table(const CompareResult& result) {
  const std::vector<std::string>& classes = result.data.classes;
  TextTable table{{{"predicted", true}, {"actual", true}, {percent(result.plan.level) + " interval"}, {"rows", true}}};
  table.caption =
      classes.empty() ? "Calibration: the mean prediction and the mean target, for like predictions."
      : classes.size() == 2
          ? fmt::format("Calibration: the probability of {}, and how often it is so.", in_quotes(classes[1]))
          : "Calibration: the probability of the predicted class, and how often it is right.";
  for (const CompareResult::Explanation::Bin& bin : result.explanation->calibration) {
    const Rounding round =
        classes.empty() ? Rounding::for_measure(result.explanation->calibration.back().actual) : Rounding(0.5, 0.05);
    table.rows.push_back({round(bin.predicted), round(bin.actual.value), round(bin.actual.interval),
                          with_thousands(std::to_string(bin.rows))});
  }
  return table;
}

std::string reliance_sentence(const CompareResult::Explanation& explanation) {
  if (explanation.importance.empty()) return {};
  const std::vector<std::string> leading = leading_features(explanation);
  if (leading.empty()) return fmt::format("No single column stands out clearly for {}.", explanation.model);
  return fmt::format("{} relies most on {}.", explanation.model, listing(leading, "and"));
}

}  // namespace

std::vector<std::string> leading_features(const CompareResult::Explanation& explanation) {
  std::vector<std::string> names;
  for (const auto& [feature, rise] : explanation.importance) {
    // Among many useless columns, some interval excludes 0 by chance. So with more than three columns, the interval's
    // lower end must exceed a quarter of the estimate.
    const bool is_clear = rise.interval.low > (explanation.importance.size() > 3 ? rise.value / 4 : 0);
    if (is_clear && names.size() < 3) names.push_back(feature);
  }
  return names;
}

std::string importance_label(const PlanInfo& plan) {
  return fmt::format("{} in {}", plan.higher_is_better ? "fall" : "rise", error_word(plan));
}

std::string effect_label(const CompareResult& result, const CompareResult::Explanation::Effect& effect) {
  if (effect.of_class.empty()) return "mean predicted " + result.data.target;
  const std::string name =
      parse_number(effect.of_class) ? result.data.target + " = " + effect.of_class : effect.of_class;
  return (result.explanation->effects_are_probabilities ? "probability of " : "share predicted as ") + name;
}

TextTable worst_table(const CompareResult& result) {
  const std::vector<std::string>& classes = result.data.classes;
  TextTable table{{{"data row", true},
                   {"actual", classes.empty()},
                   {"predicted", classes.empty()},
                   {"probability of the actual", true}}};
  table.caption = fmt::format(
      "The worst held-out rows of {}, where a mistake in the data often shows. Row 1 is the first row of data, below "
      "any header.",
      result.explanation->model);
  const std::vector<CompareResult::Explanation::Miss>& worst = result.explanation->worst;
  const double least_miss = worst.empty() ? undefined : std::abs(worst.back().actual - worst.back().prediction);
  const Rounding round(least_miss, least_miss / 10);
  const auto text_of = [&](double value) {
    return classes.empty() ? round(value) : classes[static_cast<Index>(value)];
  };
  for (const CompareResult::Explanation::Miss& miss : worst) {
    table.rows.push_back({std::to_string(miss.row), text_of(miss.actual), text_of(miss.prediction),
                          miss.probability < 5e-4 ? "<0.001" : Rounding(0.5, 0.05)(miss.probability)});
  }
  table.drop_empty_columns();
  return table;
}

Summary explanation_summary(const CompareResult& result) {
  const CompareResult::Explanation& explanation = *result.explanation;
  const ModelResult& model = *model_named(result, explanation.model);
  Summary summary = study_summary("What does the model rely on, and where does it go wrong?", result);
  summary.facts.emplace_back("Model", std::string(trim(model.name + ' ' + model.setting_text)));
  const Rounding round = Rounding::for_measure({model.error, model.interval});
  summary.tables = {importance_table(result), slice_table(result, explanation.slices, round),
                    slice_table(result, explanation.periods, round), calibration_table(result), worst_table(result)};
  std::erase_if(summary.tables, [](const TextTable& table) { return table.rows.empty(); });

  const ModelResult* baseline = model_named(result, result.baseline);
  summary.verdict = {
      fmt::format("{} has {} of {} on held-out rows{}.{}", model.name, measure_phrase(result.plan),
                  round.with_interval({model.error, model.interval}),
                  result.models.size() > 2 ? ", the best of those tried, which flatters it a little" : "",
                  baseline->failure.empty() ? " The best constant gives " + round(baseline->error) + '.' : ""),
      leak_sentence(result), reliance_sentence(explanation)};
  std::erase(summary.verdict, "");
  summary.highlights = highlights_of(result, round);
  summary.footnotes.emplace_back("Importance and effects describe the model, and not causes.");
  if (!explanation.slices.empty()) {
    summary.footnotes.emplace_back(
        "The intervals of slices allow only for which rows were tested, so they can be narrower than the overall one.");
  }
  if (explanation.importance.size() > most_listed_features)
    summary.footnotes.push_back(
        fmt::format("The JSON has all {}.", counted(std::ssize(explanation.importance), "feature")));
  return summary;
}

}  // namespace foldwise
