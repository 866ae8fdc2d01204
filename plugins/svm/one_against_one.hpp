// Many classes from a machine for each pair of them.
#pragma once

#include <cmath>
#include <foldwise/eigen.hpp>
#include <foldwise/predictions.hpp>

namespace foldwise::svm {

/// The two classes that one machine tells apart. Its decision value is positive for `second`.
struct ClassPair {
  Index first = 0;
  Index second = 0;
};

std::vector<ClassPair> class_pairs(Index class_count);

constexpr Index machine_count(Index class_count) { return class_count == 0 ? 1 : class_count * (class_count - 1) / 2; }

/// Each class's votes, plus its summed decision values squeezed into (-1/3, 1/3), which breaks ties and nothing else.
Eigen::VectorXd vote(std::span<const ClassPair> pairs, std::span<const double> decisions, Index class_count);

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

/// Class probabilities from the log-odds of the pairs, by the second method of Wu, Lin and Weng (2004). Let r_ij be the
/// probability of class i against class j. The method minimizes the sum over pairs of (r_ji p_i - r_ij p_j)^2, subject
/// to sum p = 1. That sum is a quadratic form p'Qp, and the solution is proportional to (Q + 11')^-1 1.
Eigen::VectorXd couple(std::span<const ClassPair> pairs, std::span<const double> log_odds, Index class_count);

/// Fills one row's label and scores from a score for each class.
void write_class_scores(const Eigen::VectorXd& scores, const PredictionBuffers& row);

}  // namespace foldwise::svm
