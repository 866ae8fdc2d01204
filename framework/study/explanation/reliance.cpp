#include "study/explanation/reliance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "options/messages.hpp"
#include "read/dates.hpp"
#include "study/explanation/association.hpp"
#include "study/explanation/held_out.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

constexpr Index most_shuffles = 30;
constexpr Index most_related_sets = 3;

/// The questions about one feature: shuffles in [first_shuffle, first_point), and effects in [first_point, end).
struct FeatureQuestions {
  Index feature;
  Index first_shuffle;
  Index first_point;
  Index end;
};

struct QuestionPlan {
  std::vector<Question> questions;  ///< The first leaves the rows as they are.
  std::vector<FeatureQuestions> by_feature;
};

Indices rows_in(std::span<const SampledSplit> sample) {
  Indices rows;
  for (const SampledSplit& one : sample) rows.insert(rows.end(), one.rows.begin(), one.rows.end());
  return rows;
}

/// The model's output for each sampled row: its score for two classes, and otherwise its prediction.
std::vector<double> outputs_for(std::span<const SampledSplit> sample, std::span<const Trial> trials,
                                std::span<const Index> rows, std::span<const Split> splits) {
  std::vector<double> outputs;
  for (const SampledSplit& one : sample) {
    const Predictions predictions = trials[one.split].predictions();
    const bool by_score = predictions.class_count == 2 && !predictions.scores.empty();
    std::unordered_map<Index, double> of_row;
    for (Index place = 0; place < predictions.count(); ++place)
      of_row[rows[splits[one.split].test[place]]] = by_score ? predictions.scores[place] : predictions.values[place];
    for (const Index row : one.rows) outputs.push_back(of_row[row]);
  }
  return outputs;
}

/// A row in which a categorical feature is missing, or -1. That a level is missing can be the feature's whole effect.
Index missing_level_donor(const Data& data, const Indices& rows, Index feature) {
  if (!data.schema.features[feature].categorical) return -1;
  const auto gap = std::ranges::find_if(rows, [&](Index row) { return std::isnan(data.features.at(row, feature)); });
  return gap == rows.end() ? -1 : *gap;
}

QuestionPlan plan_questions(const Problem& problem, std::span<const SampledSplit> sample, const Indices& features,
                            const Allowance& allowance) {
  const Indices rows = rows_in(sample);
  const Index for_each_feature = allowance.predictions / std::ssize(features);
  const Index shuffles = std::clamp<Index>(for_each_feature / std::ssize(rows), 1, most_shuffles);
  Random random(problem.seed_for("shuffle"));
  Indices of_effects = first_indices(std::ssize(rows));
  random.shuffle(of_effects);
  of_effects.resize(std::min(std::ssize(rows), for_each_feature / 12));
  std::ranges::sort(of_effects);

  QuestionPlan plan{{{-1, first_indices(std::ssize(rows)), rows}}, {}};
  std::vector<Question>& questions = plan.questions;
  for (const Index feature : features) {
    const Index first = std::ssize(questions);
    for (Index turn = 0; turn < shuffles; ++turn) questions.push_back(shuffling(feature, sample, random));
    Indices donors = effect_donors(problem.data(), rows, feature);
    if (const Index gap = missing_level_donor(problem.data(), rows, feature); gap >= 0) donors.push_back(gap);
    for (const Index donor : donors) questions.push_back({feature, of_effects, Indices(of_effects.size(), donor)});
    plan.by_feature.push_back({feature, first, first + shuffles, std::ssize(questions)});
  }
  return plan;
}

/// The mean rise in the error when the feature is shuffled. A row takes part twice: it receives a value, and it donates
/// its own. So when the jackknife leaves a row out, it also leaves out the row that received its value.
Measure importance_of(const TestedRows& sampled, const FeatureQuestions& asked, const QuestionPlan& plan,
                      std::span<const PredictionStore> answers) {
  const Indices all = first_indices(std::ssize(sampled.rows()));
  std::unordered_map<Index, Index> position_of;
  for (const Index position : all) position_of[sampled.rows()[position]] = position;
  const Statistic plain = sampled.error_of(answers.front().view());
  std::vector<std::pair<Statistic, Indices>> shuffles;
  for (Index turn = asked.first_shuffle; turn < asked.first_point; ++turn) {
    Indices donors = plan.questions[turn].donors;
    for (Index& donor : donors) donor = position_of[donor];
    shuffles.emplace_back(sampled.error_of(answers[turn].view()), std::move(donors));
  }
  const double sign = sampled.problem().loss().has(can::higher_is_better) ? -1 : 1;
  const auto rise = [&](std::span<const Index> positions) {
    std::vector<bool> is_kept(all.size());
    for (const Index position : positions) is_kept[position] = true;
    double sum = 0;
    for (const auto& [shuffled, donors] : shuffles) {
      Indices whole;
      for (const Index position : positions) {
        if (is_kept[donors[position]]) whole.push_back(position);
      }
      sum += whole.empty() ? undefined : sign * (shuffled(whole) - plain(whole));
    }
    return sum / static_cast<double>(shuffles.size());
  };
  return sampled.measure(rise, all);
}

/// For regression, the mean prediction. For classes, each class's mean probability, or its share of the predicted
/// labels if there are no probabilities.
std::vector<double> mean_answer(const Rows& rows, const Question& question, const Predictions& answer) {
  std::vector<double> means(std::max<Index>(1, rows.class_count()));
  double total = 0;
  for (Index place = 0; place < answer.count(); ++place) {
    const Prediction one = answer[place];
    const double weight = rows.weight(question.positions[place]);
    total += weight;
    for (Index label = 0; label < std::ssize(means); ++label) {
      means[label] +=
          weight * (rows.class_count() == 0      ? one.value
                    : !one.probabilities.empty() ? one.probabilities[label]
                                                 : static_cast<double>(one.value == static_cast<double>(label)));
    }
  }
  for (double& mean : means) mean /= total;
  return means;
}

CompareResult::Explanation::Effect effect_of(const TestedRows& sampled, const FeatureQuestions& asked,
                                             const QuestionPlan& plan, std::span<const PredictionStore> answers) {
  const Data& data = sampled.problem().data();
  const Feature& feature = data.schema.features[asked.feature];
  CompareResult::Explanation::Effect effect{feature.name};
  std::vector<std::vector<double>> by_class(std::max<Index>(1, data.class_count()));
  for (Index point = asked.first_point; point < asked.end; ++point) {
    const Question& question = plan.questions[point];
    const double value = data.features.at(question.donors.front(), asked.feature);
    feature.categorical
        ? effect.labels.push_back(std::isnan(value) ? "(missing)" : feature.levels[static_cast<Index>(value)])
        : effect.points.push_back(value);
    if (feature.content == Content::date) effect.labels.push_back(date_text(value));
    const std::vector<double> means = mean_answer(sampled.view(), question, answers[point].view());
    for (std::size_t label = 0; label < means.size(); ++label) by_class[label].push_back(means[label]);
  }
  const auto extent = [](const std::vector<double>& curve) {
    return std::ranges::max(curve) - std::ranges::min(curve);
  };
  const Index shown = data.class_count() == 2 ? 1 : std::ranges::max_element(by_class, {}, extent) - by_class.begin();
  effect.values = by_class[shown];
  if (data.class_count() > 0) effect.of_class = data.schema.classes[shown];
  return effect;
}

void add_related(const Data& data, const Indices& rows, const Indices& by_importance,
                 std::vector<std::string>& caveats) {
  const std::vector<Indices> sets = related_features(data, rows, by_importance);
  if (sets.empty()) return;
  std::string text;
  for (Index set = 0; set < std::min(std::ssize(sets), most_related_sets); ++set) {
    std::vector<std::string> names;
    for (const Index feature : sets[set]) names.push_back(data.schema.features[feature].name);
    text += (text.empty() ? "" : "; ") + listing(names, "and");
  }
  if (std::ssize(sets) > most_related_sets)
    text += "; and " + counted(std::ssize(sets) - most_related_sets, "further set");
  caveats.push_back(fmt::format(
      "Strongly correlated columns share their importance, so each may matter more, or less, than it seems: {}.",
      text));
}

}  // namespace

void explain_reliance(const Study& study, Engine& engine, const Procedure& procedure, std::span<const Trial> trials,
                      std::span<const Index> rows, std::span<const Split> splits, const Allowance& allowance,
                      CompareResult::Explanation& explanation) {
  const Data& data = study.problem.data();
  const std::vector<SampledSplit> sample = sample_splits(study.problem, rows, splits, allowance);
  const TestedRows sampled(study.problem, rows_in(sample));
  const Indices features =
      likely_features(data, sampled.rows(), outputs_for(sample, trials, rows, splits), allowance.features);
  const QuestionPlan plan = plan_questions(study.problem, sample, features, allowance);
  std::vector<Placement> placements;
  place(rows, splits, placements);
  std::vector<PredictionStore> answers;
  try {
    answers = ask(study, engine, procedure, trials, placements, sample, plan.questions, allowance.training_rows);
  } catch (const Failure& failure) {
    explanation.caveats.push_back(
        fmt::format("There is no importance, since {} failed on shuffled rows: {}", procedure.label, failure.what()));
    return;
  }

  std::vector<Measure> rises(features.size());
  study.for_each(std::ssize(features),
                 [&](Index place) { rises[place] = importance_of(sampled, plan.by_feature[place], plan, answers); });
  Indices order = first_indices(std::ssize(features));
  std::ranges::stable_sort(order, std::greater(), [&](Index place) {
    return std::isnan(rises[place].value) ? -infinity : rises[place].value;
  });
  for (const Index place : order) {
    const FeatureQuestions& asked = plan.by_feature[place];
    explanation.importance.push_back({data.schema.features[asked.feature].name, rises[place]});
    if (asked.end - asked.first_point > 1) explanation.effects.push_back(effect_of(sampled, asked, plan, answers));
  }
  explanation.effects_are_probabilities = !answers.front().probabilities.empty();
  explanation.sampled_rows = std::ssize(sampled.rows());
  explanation.sampled_error = sampled.error_of(answers.front().view())(first_indices(explanation.sampled_rows));

  add_related(data, sampled.rows(), gather<Index>(features, order), explanation.caveats);
  if (std::ssize(features) < data.feature_count()) {
    explanation.caveats.push_back(
        fmt::format("Only {} of the {} were shuffled: those that go most closely with the predictions.",
                    features.size(), counted(data.feature_count(), "feature")));
  }
  if (allowance.training_rows > 0 &&
      splits[sample.front().split].training_count(std::ssize(rows)) > allowance.training_rows)
    explanation.caveats.push_back(
        fmt::format("The importance is that of a fit to a sample of {}.", counted(allowance.training_rows, "row")));
  if (procedure.has_guest() && std::ssize(data.open_columns) > data.feature_count()) {
    // Even a brief explanation warns of this, since the column that matters most may be absent from it.
    study.diagnostics.warn(explanation.caveats.emplace_back(
        compose("The importance omits the columns that were left out, although {} may use them. To have one measured, "
                "name it in [text], [dates] or [features].",
                procedure.label)));
  }
}

}  // namespace foldwise
