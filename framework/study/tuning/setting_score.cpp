#include "study/tuning/setting_score.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

/// Midpoints between neighbouring scores. Many scores are thinned in the middle and kept dense at both ends, where the
/// threshold for a rare class lies. The thresholds are sorted by their distance from 0, so that a tie keeps the model's
/// own threshold.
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

double best_threshold(const Problem& problem, const TestSets& tests, std::span<const Predictions> predictions) {
  const Rows rows = tests.pooled();
  // With fewer than five rows of a class, a tuned threshold would only fit noise.
  const auto positives = std::count(rows.targets.begin(), rows.targets.end(), 1.0);
  if (std::min(positives, rows.count() - positives) < 5) return 0;
  PredictionStore pooled = tests.pool(predictions);
  const Call call(problem.services());
  double best = 0;
  double best_error = undefined;
  for (const double threshold : candidate_thresholds(pooled.scores)) {
    apply_threshold(threshold, pooled);
    const double error = problem.loss().error(rows, pooled.view(), call);
    if (is_better(error, best_error, problem.loss().has(can::higher_is_better)))
      std::tie(best, best_error) = std::pair(threshold, error);
  }
  return best;
}

Score score_predictions(const Problem& problem, const Procedure& procedure, const TestSets& tests,
                        std::vector<Predictions> predictions, const ScoreEstimator& estimator) {
  Score score;
  std::vector<PredictionStore> relabelled(procedure.tunes_threshold ? predictions.size() : 0);
  if (procedure.tunes_threshold) score.threshold = best_threshold(problem, tests, predictions);
  for (std::size_t split = 0; split < relabelled.size(); ++split) {
    relabelled[split].append(predictions[split]);
    apply_threshold(score.threshold, relabelled[split]);
    predictions[split] = relabelled[split].view();
  }
  const Scored scored(problem.loss(), tests, predictions, Call(problem.services()));
  score.error = scored.value;
  score.is_pooled = scored.is_pooled;
  if (!scored.is_pooled) score.standard_error = tests.naive_standard_error(scored.errors);
  if (tests.count() == 1 && !problem.loss().has(can::per_set))
    score.standard_error = standard_error_of_mean({scored.losses, tests.test(0).weights});
  if (estimator) {
    const Estimate estimate = estimator(scored);
    std::tie(score.error, score.standard_error) = std::pair(estimate.value, estimate.standard_error);
  }
  return score;
}

/// Why a setting failed on the first split where it did, or nothing.
std::string first_failure(SettingCells cells) {
  for (std::size_t split = 0; split < cells.size(); ++split) {
    if (cells[split] != nullptr && cells[split]->failed())
      return fmt::format("on split {}: {}", split + 1, cells[split]->details->failure);
  }
  return {};
}

}  // namespace

Score score_setting(const Problem& problem, const Procedure& procedure, const TestSets& tests, SettingCells cells,
                    const ScoreEstimator& estimator) {
  Score score{.failure = first_failure(cells)};
  if (!score.failure.empty() || std::find(cells.begin(), cells.end(), nullptr) != cells.end()) return score;
  if (cells.front()->details) {
    std::vector<Predictions> predictions(tests.count());
    for (Index split = 0; split < tests.count(); ++split)
      predictions[split] = cells[split]->details->predictions.view();
    score = score_predictions(problem, procedure, tests, std::move(predictions), estimator);
  } else {
    std::vector<double> errors(tests.count());
    for (Index split = 0; split < tests.count(); ++split) errors[split] = cells[split]->error;
    score = {tests.mean(errors), tests.naive_standard_error(errors)};
  }
  if (!std::isfinite(score.error))
    score = {.failure = fmt::format("on these splits: its {} is undefined", problem.loss().name())};
  return score;
}

}  // namespace foldwise
