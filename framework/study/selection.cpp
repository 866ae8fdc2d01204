#include "study/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "engine/outputs.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Midpoints between neighbouring scores, at most about 128 of them, which crowd toward both ends since the threshold
/// for a rare class lies there. Nearest to 0 first, so that ties leave the model's own threshold alone.
std::vector<double> candidate_thresholds(std::vector<double> scores) {
  std::erase_if(scores, [](double score) { return !std::isfinite(score); });
  std::sort(scores.begin(), scores.end());
  scores.erase(std::unique(scores.begin(), scores.end()), scores.end());
  std::vector<double> thresholds{0, -std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
  const Index count = std::ssize(scores);
  for (Index rank = 1; rank < count; rank += 1 + std::min(rank, count - rank) / 12)
    thresholds.push_back((scores[rank - 1] + scores[rank]) / 2);
  std::stable_sort(thresholds.begin(), thresholds.end(), [](double a, double b) { return std::abs(a) < std::abs(b); });
  return thresholds;
}

double best_threshold(const Study& study, const TestSets& tests, std::span<const Predictions> predictions) {
  const Rows rows = tests.pooled();
  // So few rows of a class would fit the threshold to their accidents.
  const auto positives = std::count(rows.targets.begin(), rows.targets.end(), 1.0);
  if (std::min(positives, rows.count() - positives) < 5) return 0;
  PredictionStore pooled = tests.pool(predictions);
  const Call call(study.services());
  double best = 0;
  double best_error = undefined;
  for (const double threshold : candidate_thresholds(pooled.scores)) {
    apply_threshold(threshold, pooled);
    const double error = study.loss().error(rows, pooled.view(), call);
    if (is_better(error, best_error, study.loss().has(can::higher_is_better)))
      std::tie(best, best_error) = std::pair(threshold, error);
  }
  return best;
}

Score score_predictions(const Study& study, const Procedure& procedure, const TestSets& tests,
                        std::vector<Predictions> predictions, const ScoreEstimator& estimator) {
  Score score;
  std::vector<PredictionStore> relabelled(procedure.tunes_threshold ? predictions.size() : 0);
  if (procedure.tunes_threshold) score.threshold = best_threshold(study, tests, predictions);
  for (std::size_t split = 0; split < relabelled.size(); ++split) {
    relabelled[split].append(predictions[split]);
    apply_threshold(score.threshold, relabelled[split]);
    predictions[split] = relabelled[split].view();
  }
  const Scored scored(study.loss(), tests, predictions, Call(study.services()));
  score.error = scored.value;
  score.is_pooled = scored.is_pooled;
  if (!scored.is_pooled) score.standard_error = naive_standard_error(scored.errors, tests.splits());
  if (tests.count() == 1 && !study.loss().has(can::per_set))
    score.standard_error = naive_standard_error(scored.losses, {});
  if (estimator) {
    const Estimate estimate = estimator(scored);
    std::tie(score.error, score.standard_error) = std::pair(estimate.value, estimate.standard_error);
  }
  return score;
}

}  // namespace

std::string first_failure(const TaskOutcome& outcome, Index setting) {
  for (Index split = 0; split * outcome.setting_count < std::ssize(outcome.cells); ++split) {
    if (outcome.at(split, setting).failed())
      return fmt::format("on split {}: {}", split + 1, outcome.at(split, setting).details->failure);
  }
  return {};
}

Score score_setting(const Study& study, const Procedure& procedure, const TestSets& tests, const TaskOutcome& outcome,
                    Index setting, const ScoreEstimator& estimator) {
  Score score{.failure = first_failure(outcome, setting)};
  if (!score.failure.empty()) return score;
  if (outcome.at(0, setting).details) {
    std::vector<Predictions> predictions(tests.count());
    for (Index split = 0; split < tests.count(); ++split)
      predictions[split] = outcome.at(split, setting).details->predictions.view();
    score = score_predictions(study, procedure, tests, std::move(predictions), estimator);
  } else {
    std::vector<double> errors(tests.count());
    for (Index split = 0; split < tests.count(); ++split) errors[split] = outcome.at(split, setting).error;
    score = {tests.mean(errors), naive_standard_error(errors, tests.splits())};
  }
  if (!std::isfinite(score.error))
    score = {.failure = fmt::format("on these splits: its {} is undefined", study.loss().name())};
  return score;
}

Index pick_best(std::span<const Entry> entries, bool higher_is_better, bool one_se) {
  const auto is_simpler_than = [&](const Entry& a, const Entry& b) {
    return a.model == b.model && is_simpler(*a.model, *a.setting, *b.setting);
  };
  const Entry* best = nullptr;
  for (const Entry& entry : entries) {
    if (std::isnan(entry.value) || (best != nullptr && is_better(best->value, entry.value, higher_is_better))) continue;
    if (best == nullptr || is_better(entry.value, best->value, higher_is_better) || is_simpler_than(entry, *best))
      best = &entry;
  }
  if (best != nullptr && one_se && !std::isnan(best->standard_error)) {
    const double limit = best->value + (higher_is_better ? -1 : 1) * best->standard_error;
    for (const Entry& entry : entries) {
      if (!std::isnan(entry.value) && !is_better(limit, entry.value, higher_is_better) && is_simpler_than(entry, *best))
        best = &entry;
    }
  }
  return best == nullptr ? -1 : best - entries.data();
}

SelectRule::SelectRule(Study& study)
    : name(study.options().select.empty() ? "min" : study.options().select), one_se(name == "one-se") {
  if (name == "min" || one_se) return;
  if (const std::string wanted = parse_spec(name).name; study.catalog().find("criterion", wanted) == nullptr) {
    std::vector<std::string> rules{"min", "one-se"};
    for (const Component& component : study.catalog().components()) {
      if (component.kind() == "criterion") rules.push_back(component.name());
    }
    throw InvalidInput(unknown_name("--select rule", wanted, rules));
  }
  criterion.emplace(study.configure("criterion", name));
}

Request facts_request(const Procedure& procedure) {
  Request request = procedure.for_loss;
  request.outputs.facts = true;
  request.predictions = false;
  return request;
}

Split resubstitution(Index row_count) { return {first_indices(row_count), first_indices(row_count)}; }

NamedNumbers facts_of(const Study& study, const FitCell& cell, Index rows) {
  const Range range = study.loss().range();
  NamedNumbers facts{{FW_FACT_ROWS, rows},
                     {FW_FACT_TRAINING_ERROR, cell.error},
                     {FW_FACT_LOSS_LOW, range.low},
                     {FW_FACT_LOSS_HIGH, range.high}};
  facts.insert(facts.end(), cell.details->facts.begin(), cell.details->facts.end());
  return facts;
}

std::vector<Rating> rate_cells(Study& study, const CriterionHandle& criterion, std::span<const FitCell> cells,
                               Index rows) {
  Candidates candidates{.loss = std::string(study.loss().name()),
                        .class_count = study.data().class_count(),
                        .weighted = !study.data().weights.empty(),
                        .loss_capabilities = study.loss_instance().component().description().capabilities};
  for (const FitCell& cell : cells) {
    if (!cell.failed()) candidates.facts.push_back(facts_of(study, cell, rows));
  }
  const Call call(study.services());
  const std::vector<Rating> given = candidates.facts.empty() ? std::vector<Rating>() : criterion.rate(candidates, call);
  study.keep_warnings(call);
  std::vector<Rating> ratings;
  auto next = given.begin();
  for (const FitCell& cell : cells)
    ratings.push_back(cell.failed() ? Rating{.reason = cell.details->failure} : *next++);
  return ratings;
}

NamedCriterion name_criterion(const Study& study, const std::string& name, Instance instance) {
  const Description& description = instance.component().description();
  const bool in_loss_units = description.has(can::loss_scale);
  return {{name, description.summary, in_loss_units},
          CriterionHandle(std::move(instance)),
          in_loss_units && study.loss().has(can::higher_is_better)};
}

std::vector<NamedCriterion> plan_criteria(Study& study, const SelectRule& rule) {
  std::vector<std::string> specs;
  const auto add = [&](const std::string& spec) {
    if (std::find(specs.begin(), specs.end(), spec) == specs.end()) specs.push_back(spec);
  };
  for (const std::string& spec : study.options().criteria) {
    for (const Component& component : study.catalog().components()) {
      if (spec == "all" && component.kind() == "criterion") add(component.name());
    }
    if (spec != "all") add(spec);
  }
  if (rule.criterion) add(rule.name);

  std::vector<NamedCriterion> criteria;
  for (const std::string& spec : specs) {
    const std::string name = parse_spec(spec).name;
    const auto namesakes = std::count_if(specs.begin(), specs.end(),
                                         [&](const std::string& other) { return parse_spec(other).name == name; });
    criteria.push_back(name_criterion(study, namesakes > 1 ? spec : name, study.configure("criterion", spec)));
    criteria.back().selects = rule.criterion && spec == rule.name;
  }
  return criteria;
}

Index pick_by(const NamedCriterion& criterion, std::vector<Entry> entries, std::span<const Rating> ratings) {
  for (std::size_t index = 0; index < entries.size(); ++index) entries[index].value = ratings[index].value;
  return pick_best(entries, criterion.higher_is_better);
}

void warn_of_edge(Study& study, const Procedure& procedure, const Setting& chosen) {
  for (const Axis& axis : procedure.grid.axes) {
    const Value* value = chosen.find(axis.parameter->name);
    if (!axis.typed || axis.values.size() < 2 || value == nullptr || std::isnan(value->number)) continue;
    const auto [lowest, highest] = std::minmax_element(
        axis.values.begin(), axis.values.end(), [](const Value& a, const Value& b) { return a.number < b.number; });
    const Range& range = axis.parameter->range;
    const bool at_bottom = value->number == lowest->number && value->number > range.low;
    if (at_bottom || (value->number == highest->number && value->number < range.high)) {
      study.warn(fmt::format("the best {}, {}, is at the edge of its search; try {} values too", value->name,
                             short_text(value->number), at_bottom ? "lower" : "higher"),
                 procedure.label);
    }
  }
}

}  // namespace foldwise
