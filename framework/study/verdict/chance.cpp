#include "study/verdict/chance.hpp"

#include <algorithm>
#include <foldwise/random.hpp>

namespace foldwise {

Chance::Chance(const Problem& problem, const TestSets& tests, const Scored& model) : shuffled_(tests.count()) {
  // With many rows the shuffles score nearly alike, so fewer are needed.
  const Index shuffles = std::clamp<Index>(500'000 / tests.pooled().count(), 1, 50);
  const Call call(problem.services());
  Random random(problem.seed_for("chance"));
  std::vector<double> means(tests.count());
  for (Index shuffle = 0; shuffle < shuffles; ++shuffle) {
    problem.services().throw_if_cancelled();
    std::vector<Predictions> predictions;
    for (Index split = 0; split < tests.count(); ++split) {
      Indices order = first_indices(tests.test(split).count());
      random.shuffle(order);
      predictions.push_back(
          (shuffled_[split] = PredictionStore::subset(model.outcomes[split].predictions, order)).view());
    }
    scored_.emplace(problem.loss(), tests, predictions, call);
    for (Index split = 0; split < tests.count(); ++split)
      means[split] += scored_->outcomes[split].error / static_cast<double>(shuffles);
  }
  scored_->errors.clear();
  for (Index split = 0; split < tests.count(); ++split) {
    scored_->outcomes[split].error = means[split];
    if (!tests.splits()[split].auxiliary) scored_->errors.push_back(means[split]);
  }
  scored_->value = tests.mean(scored_->errors);
}

}  // namespace foldwise
