#include "study/simulation/truth.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

Index index_of_largest(std::span<const double> values) {
  return std::max_element(values.begin(), values.end()) - values.begin();
}

}  // namespace

Truth::Truth(const Problem& problem, const GeneratorHandle& generator, std::span<const Index> rows)
    : problem_(problem),
      inputs_(problem.data().features.matrix().slice(rows.front(), std::ssize(rows))),
      rows_(problem.data().rows(), rows),
      class_count_(problem.data().class_count()),
      width_(generator.shape().truth_width()),
      decomposes_(problem.loss().has(class_count_ > 0 ? can::zero_one : can::squared) &&
                  !problem.loss().has(can::higher_is_better)),
      gaussian_(generator.component().has(can::gaussian_noise)),
      values_(count() * width_) {
  generator.truth(inputs_, values_, Call(problem.services()));
}

double Truth::risk(const Predictions& predictions) const {
  const Call call(problem_.services());
  double sum = 0;
  if (decomposes_) {
    for (Index row = 0; row < count(); ++row) {
      const double value = predictions.values[row];
      sum += class_count_ > 0 ? 1 - at(row)[static_cast<Index>(value)]
                              : at(row)[1] + (value - at(row)[0]) * (value - at(row)[0]);
    }
  } else if (class_count_ > 0 && !problem_.loss().has(can::per_set)) {
    std::vector<double> losses(count());
    for (Index label = 0; label < class_count_; ++label) {
      const std::vector<double> targets(count(), static_cast<double>(label));
      problem_.loss().evaluate({.targets = targets, .class_names = rows_.view().class_names}, predictions, losses,
                               call);
      for (Index row = 0; row < count(); ++row) sum += at(row)[label] * losses[row];
    }
  } else {
    return problem_.loss().error(rows_.view(), predictions, call);
  }
  return sum / static_cast<double>(count());
}

double Truth::bayes_risk() const {
  PredictionStore best{class_count_};
  for (Index row = 0; row < count(); ++row)
    best.values.push_back(class_count_ > 0 ? static_cast<double>(index_of_largest(at(row))) : at(row)[0]);
  if (class_count_ == 0) return decomposes_ || gaussian_ ? risk(best.view()) : undefined;
  // What is best for a loss on scores, or for a tuned threshold, depends on the loss in ways that it does not declare.
  const LossHandle& loss = problem_.loss();
  if ((loss.has(can::scores) && !loss.has(can::per_set)) || (loss.has(can::threshold) && !loss.has_rule()))
    return undefined;
  best.probabilities = values_;
  add_scores(best);
  if (loss.has_rule())
    apply_rule(loss, {rows_.view().class_names, rows_.view().class_shares()}, best, Call(problem_.services()));
  return risk(best.view());
}

double Truth::divergence(const Predictions& predictions, double noise_variance) const {
  if (class_count_ > 0 ? predictions.probabilities.empty() : !gaussian_ || !(noise_variance > 0)) return undefined;
  double sum = 0;
  for (Index row = 0; row < count(); ++row) {
    const std::span<const double> truth = at(row);
    if (class_count_ == 0) {
      const double miss = predictions.values[row] - truth[0];
      sum += (std::log(noise_variance / truth[1]) + (truth[1] + miss * miss) / noise_variance - 1) / 2;
    }
    for (Index label = 0; label < class_count_; ++label) {
      if (truth[label] > 0)
        sum += truth[label] * std::log(truth[label] / predictions.probabilities[row * class_count_ + label]);
    }
  }
  return sum / static_cast<double>(count());
}

Decomposition::Decomposition(const Truth& truth) : truth_(truth), sums_(truth.count() * truth.at(0).size()) {}

void Decomposition::add(const Predictions& predictions) {
  ++trials_;
  for (Index row = 0; row < truth_.count(); ++row) {
    if (truth_.class_count() > 0) {
      ++sums_[row * truth_.class_count() + static_cast<Index>(predictions.values[row])];
    } else {
      const double miss = predictions.values[row] - truth_.at(row)[0];
      sums_[2 * row] += miss;
      sums_[2 * row + 1] += miss * miss;
    }
  }
}

/// The mean of B fits still has 1/B of their variance, so that is subtracted from the squared bias. The estimates of
/// both are then unbiased, and bias^2 + variance + noise equals the risk.
Decomposition::Parts Decomposition::squared_parts(Index row) const {
  const double bias = sums_[2 * row] / trials_;
  const double variance = std::max(0.0, (sums_[2 * row + 1] - trials_ * bias * bias) / (trials_ - 1));
  return {bias * bias - variance / trials_, variance, truth_.at(row)[1]};
}

/// Domingos (2000). The bias is 1 if the commonest prediction is not the Bayes class. The variance is how often a
/// prediction differs from the commonest one, and the noise is how often the target differs from the Bayes class. The
/// three do not add up to the risk.
Decomposition::Parts Decomposition::counting_parts(Index row) const {
  const std::span<const double> votes = std::span(sums_).subspan(row * truth_.class_count(), truth_.class_count());
  const Index commonest = index_of_largest(votes);
  const Index bayes = index_of_largest(truth_.at(row));
  return {commonest != bayes ? 1.0 : 0.0, 1 - votes[commonest] / trials_, 1 - truth_.at(row)[bayes]};
}

void Decomposition::finish(SimulateResult::Candidate& candidate) const {
  if (!truth_.decomposes()) return;
  Indices order = first_indices(truth_.count());
  const auto input = [&](Index row) { return truth_.inputs()(row, 0); };
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return input(a) < input(b); });

  candidate.bias2 = candidate.variance = candidate.noise = 0;
  const Index bins = std::min<Index>(40, truth_.count());
  for (Index bin = 0; bin < bins; ++bin) {
    const Index first = bin * truth_.count() / bins;
    const Index end = (bin + 1) * truth_.count() / bins;
    const auto rows = static_cast<double>(end - first);
    double x = 0;
    Parts mean{};
    for (const Index row : std::span(order).subspan(first, end - first)) {
      const Parts parts = truth_.class_count() > 0 ? counting_parts(row) : squared_parts(row);
      x += input(row) / rows;
      mean = {mean.bias2 + parts.bias2 / rows, mean.variance + parts.variance / rows, mean.noise + parts.noise / rows};
    }
    const double share = rows / static_cast<double>(truth_.count());
    candidate.bias2 += share * mean.bias2;
    candidate.variance += share * mean.variance;
    candidate.noise += share * mean.noise;
    if (truth_.inputs().columns != 1) continue;
    candidate.profile.x.push_back(x);
    candidate.profile.bias2.push_back(mean.bias2);
    candidate.profile.variance.push_back(mean.variance);
    candidate.profile.noise.push_back(mean.noise);
  }
}

}  // namespace foldwise
