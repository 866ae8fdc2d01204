#include "one_against_one.hpp"

#include <Eigen/LU>
#include <algorithm>

namespace foldwise::svm {

std::vector<ClassPair> class_pairs(Index class_count) {
  std::vector<ClassPair> pairs;
  for (Index first = 0; first < class_count; ++first) {
    for (Index second = first + 1; second < class_count; ++second) pairs.push_back({first, second});
  }
  return pairs;
}

Eigen::VectorXd vote(std::span<const ClassPair> pairs, std::span<const double> decisions, Index class_count) {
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

Eigen::VectorXd couple(std::span<const ClassPair> pairs, std::span<const double> log_odds, Index class_count) {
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

void write_class_scores(const Eigen::VectorXd& scores, const PredictionBuffers& row) {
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
