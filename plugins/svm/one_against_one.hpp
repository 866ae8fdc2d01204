// Many classes from a machine for each pair of them.
#pragma once

#include <Eigen/LU>
#include <foldwise/eigen.hpp>
#include <foldwise/predictions.hpp>

namespace foldwise::svm {

/// Its machine is above zero for `second`.
struct ClassPair {
  Index first = 0;
  Index second = 0;
};

inline std::vector<ClassPair> class_pairs(Index class_count) {
  std::vector<ClassPair> pairs;
  for (Index first = 0; first < class_count; ++first) {
    for (Index second = first + 1; second < class_count; ++second) pairs.push_back({first, second});
  }
  return pairs;
}

constexpr Index machine_count(Index class_count) { return class_count == 0 ? 1 : class_count * (class_count - 1) / 2; }

/// Each class's votes, plus its summed decision values squeezed into (-1/3, 1/3), which breaks ties and nothing else.
inline Eigen::VectorXd vote(std::span<const ClassPair> pairs, std::span<const double> decisions, Index class_count) {
  Eigen::ArrayXd votes = Eigen::ArrayXd::Zero(class_count);
  Eigen::ArrayXd sums = votes;
  for (Index pair = 0; pair < std::ssize(pairs); ++pair) {
    const auto [first, second] = pairs[pair];
    if (decisions[pair] != 0) votes[decisions[pair] > 0 ? second : first] += 1;
    sums[first] -= decisions[pair];
    sums[second] += decisions[pair];
  }
  return votes + sums / (3 * (sums.abs() + 1));
}

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// The second method of Wu, Lin and Weng (2004). With r_ij the probability of class i against class j, it minimizes the
/// sum over pairs of (r_ji p_i - r_ij p_j)^2 subject to sum p = 1. That is p'Qp, and p is proportional to (Q +
/// 11')^-1 1.
inline Eigen::VectorXd couple(std::span<const ClassPair> pairs, std::span<const double> log_odds, Index class_count) {
  Eigen::MatrixXd system = Eigen::MatrixXd::Ones(class_count, class_count);
  for (Index pair = 0; pair < std::ssize(pairs); ++pair) {
    const auto [first, second] = pairs[pair];
    const double for_second = std::clamp(logistic(log_odds[pair]), 1e-7, 1 - 1e-7);
    const double for_first = 1 - for_second;
    system(first, first) += for_second * for_second;
    system(second, second) += for_first * for_first;
    system(first, second) = system(second, first) = 1 - for_first * for_second;
  }
  const Eigen::VectorXd shares = system.partialPivLu().solve(Eigen::VectorXd::Ones(class_count)).cwiseMax(1e-15);
  return shares / shares.sum();
}

/// Fills one row's label and scores from a score for each class.
inline void write_class_scores(const Eigen::VectorXd& scores, const PredictionBuffers& row) {
  Index label = 0;
  scores.maxCoeff(&label);
  row.values[0] = static_cast<double>(label);
  if (row.scores.empty()) return;
  if (scores.size() == 2) {
    row.scores[0] = scores[1] - scores[0];
  } else {
    as_eigen(row.scores) = scores;
  }
}

}  // namespace foldwise::svm
