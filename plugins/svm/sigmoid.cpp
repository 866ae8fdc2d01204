#include "sigmoid.hpp"

#include <Eigen/LU>
#include <cmath>

#include "one_against_one.hpp"

namespace foldwise::svm {

void CalibrationSet::add(double decision, bool positive, double weight) {
  rows_.push_back({decision, positive, weight});
  ++counts_[positive ? 1 : 0];
}

Sigmoid CalibrationSet::fit() const {
  if (rows_.empty()) return {};
  double total_weight = 0;
  double mean_target = 0;
  double mean_decision = 0;
  for (const Row& row : rows_) {
    total_weight += row.weight;
    mean_target += row.weight * target(row);
    mean_decision += row.weight * row.decision;
  }
  const Sigmoid flat{.intercept = std::log(mean_target / (total_weight - mean_target))};
  Sigmoid sigmoid = flat;
  for (Index iteration = 0; iteration < 100; ++iteration) {
    if (!improve(sigmoid, mean_decision / total_weight, total_weight)) break;
  }
  return sigmoid.slope > 0 ? sigmoid : flat;
}

/// Platt's target: (n + 1) / (n + 2) for each of n positive rows, and 1 / (m + 2) for each of m negative ones.
double CalibrationSet::target(const Row& row) const {
  return row.positive ? (counts_[1] + 1.0) / (counts_[1] + 2.0) : 1 / (counts_[0] + 2.0);
}

double CalibrationSet::loss(const Sigmoid& sigmoid) const {
  double sum = 0;
  for (const Row& row : rows_) {
    const double odds = sigmoid.log_odds(row.decision);
    sum += row.weight * (std::max(odds, 0.0) - target(row) * odds + std::log1p(std::exp(-std::abs(odds))));
  }
  return sum;
}

/// Takes one Newton step, and returns false if there was nothing to gain. Decision values are measured from `centre`,
/// which keeps the Hessian well conditioned.
bool CalibrationSet::improve(Sigmoid& sigmoid, double centre, double total_weight) const {
  Eigen::Vector2d gradient = Eigen::Vector2d::Zero();
  Eigen::Matrix2d hessian = 1e-12 * total_weight * Eigen::Matrix2d::Identity();
  for (const Row& row : rows_) {
    const Eigen::Vector2d inputs(row.decision - centre, 1);
    const double probability = logistic(sigmoid.log_odds(row.decision));
    gradient += row.weight * (probability - target(row)) * inputs;
    hessian += row.weight * probability * (1 - probability) * inputs * inputs.transpose();
  }
  const Eigen::Vector2d step = -hessian.inverse() * gradient;
  const double gain = -gradient.dot(step);
  if (!(gain > 1e-12 * total_weight)) return false;
  const double before = loss(sigmoid);
  for (int halvings = 0; halvings < 30; ++halvings) {
    const double length = std::ldexp(1.0, -halvings);
    const Sigmoid trial{sigmoid.slope + length * step[0], sigmoid.intercept + length * (step[1] - centre * step[0])};
    if (loss(trial) <= before - 1e-4 * length * gain) {
      sigmoid = trial;
      return true;
    }
  }
  return false;
}

}  // namespace foldwise::svm
