#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "data/categories.hpp"
#include "options/messages.hpp"
#include "pipeline/outputs.hpp"
#include "study/studies.hpp"
#include "study/verdict/foreign_splits.hpp"
#include "study/verdict/verdict.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// In `assess` the features are the predictions. Text and dates are stored as numbers, and would be misread as such.
void require_plain_features(const Schema& schema) {
  for (const Feature& feature : schema.features) {
    if (feature.content == Content::plain) continue;
    throw InvalidInput(compose(
        "column {} holds {}, where numbers are due. Correct it, or if it holds labels, pass it to [prediction].",
        in_quotes(feature.name), feature.content == Content::text ? "text" : "dates"));
  }
}

/// One of the data's features, read as a model's predictions.
class PredictionColumn {
 public:
  PredictionColumn(const Data& data, Index feature) : data_(data), feature_(data.schema.features[feature]) {
    for (Index row = 0; row < data.row_count(); ++row) {
      if (std::isnan(cells_.emplace_back(data.features.at(row, feature))))
        refuse(row, compose("the prediction is missing.\nFill it in, or pass [missing drop] to leave such rows out for "
                            "every model."));
    }
  }

  [[nodiscard]] const std::string& name() const { return feature_.name; }

  [[nodiscard]] PredictionStore as_values() const {
    if (data_.class_count() == 0) return {0, numbers()};
    const LevelFinder finder(data_.schema.classes);
    PredictionStore labels{data_.class_count()};
    for (Index row = 0; row < data_.row_count(); ++row) {
      const std::string word =
          feature_.categorical ? feature_.levels[static_cast<Index>(cells_[row])] : exact_text(cells_[row]);
      const Index label = finder.find(word);
      if (label < 0) {
        refuse(row, compose("{} is not one of the target's classes, {}.\nIf the column holds scores, pass it to "
                            "[score]; if the target holds numbers, pass [task regression].",
                            in_quotes(word), listing(data_.schema.classes, "and")));
      }
      labels.values.push_back(static_cast<double>(label));
    }
    return labels;
  }

  /// Scores that all lie from 0 to 1 are taken as probabilities, and their log-odds as the scores.
  [[nodiscard]] PredictionStore as_scores(double threshold) const {
    if (data_.class_count() != 2)
      throw InvalidInput(compose("[score {}] needs a target with exactly two classes. Use [prediction].", name()));
    PredictionStore predictions{2, cells_, numbers()};
    apply_threshold(threshold, predictions);
    if (std::all_of(cells_.begin(), cells_.end(), [](double score) { return score >= 0 && score <= 1; })) {
      for (const double probability : cells_)
        predictions.probabilities.insert(predictions.probabilities.end(), {1 - probability, probability});
      add_scores(predictions);
    }
    return predictions;
  }

 private:
  [[noreturn]] void refuse(Index row, const std::string& fault) const {
    throw InvalidInput(fmt::format("row {}, column {}: {}", data_.row_numbers[row], in_quotes(name()), fault));
  }

  [[nodiscard]] const std::vector<double>& numbers() const {
    if (feature_.categorical)
      throw InvalidInput(
          compose("column {} holds text, where numbers are due. Correct it, or pass [task classification].",
                  in_quotes(name())));
    return cells_;
  }

  const Data& data_;
  const Feature& feature_;
  std::vector<double> cells_;
};

Index feature_named(const Data& data, const std::string& name) {
  std::vector<std::string> names;
  for (const Feature& feature : data.schema.features) names.push_back(feature.name);
  const LevelFinder finder(names);
  for (const std::string& wanted : {name, name_of_column(data, name)}) {
    if (const Index found = finder.find(wanted); found >= 0) return found;
  }
  throw InvalidInput(unknown_name("column of predictions", name, names));
}

}  // namespace

CompareResult run_assess(const SharedCatalog& catalog, const Data& data, const AssessOptions& options) {
  require_plain_features(data.schema);
  if (options.columns.empty())
    throw InvalidInput(compose("there is nothing to assess. Name each model's column with [prediction] or [score]."));
  const Problem problem(catalog, data, options.study);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  const std::vector<Metric> metrics = plan_metrics(study);
  const Outputs needs = needs_of(problem.loss_instance().component());

  CompareResult result;
  std::vector<PredictionStore> stores;
  for (const auto& [name, is_score] : options.columns) {
    const PredictionColumn column(problem.data(), feature_named(problem.data(), name));
    const PredictionStore& store =
        stores.emplace_back(is_score ? column.as_scores(options.threshold) : column.as_values());
    if ((needs.scores && store.scores.empty()) || (needs.probabilities && store.probabilities.empty())) {
      throw InvalidInput(compose(
          "the loss {} needs {}, which column {} does not hold.\nPass such a column to [score], or choose "
          "another loss.",
          problem.loss().name(), needs.probabilities ? "probabilities from 0 to 1" : "scores", in_quotes(name)));
    }
    const auto is_namesake = [&](const ModelResult& model) { return model.name == column.name(); };
    if (std::any_of(result.models.begin(), result.models.end(), is_namesake))
      throw InvalidInput(fmt::format("column {} is named twice. Name it once.", in_quotes(name)));
    result.models.push_back({.name = column.name()});
  }

  const ForeignSplits given(study);
  const Methods methods(study, given.outer());
  const Resampling resampling(study, methods, given.outer(), stores.size() > 1);
  resampling.describe(result.plan);
  std::deque<PredictionStore> parts;
  HeldOutPredictions predictions;
  for (const PredictionStore& store : stores) {
    std::vector<Predictions>& on_splits = predictions.of_models.emplace_back();
    for (const Indices& lines : given.lines())
      on_splits.push_back(parts.emplace_back(PredictionStore::subset(store.view(), lines)).view());
  }
  reach_verdict(study, resampling, metrics, predictions, result);
  finish(study, nullptr, result);
  result.data.rows = std::ssize(resampling.rows());
  return result;
}

}  // namespace foldwise
