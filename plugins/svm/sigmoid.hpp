#pragma once

#include <algorithm>
#include <array>
#include <foldwise/rows.hpp>

namespace foldwise::svm {

/// Log-odds = slope * decision value + intercept
struct Sigmoid {
  double slope = 0;
  double intercept = 0;

  [[nodiscard]] double log_odds(double decision) const { return slope * decision + intercept; }
};

/// Decision values and the true classes of their rows, to which a Sigmoid is fitted.
class CalibrationSet {
 public:
  void add(double decision, bool positive, double weight);
  [[nodiscard]] Index rows_of_rarer_class() const { return std::min(counts_[0], counts_[1]); }

  /// Platt (1999): the maximum-likelihood sigmoid, by Newton's method with backtracking. The 0/1 targets are smoothed
  /// by Laplace's rule. A negative slope would reverse the machine's ranking, so a constant is returned in that case.
  [[nodiscard]] Sigmoid fit() const;

 private:
  struct Row {
    double decision;
    bool positive;
    double weight;
  };

  [[nodiscard]] double target(const Row& row) const;
  [[nodiscard]] double loss(const Sigmoid& sigmoid) const;
  bool improve(Sigmoid& sigmoid, double centre, double total_weight) const;

  std::vector<Row> rows_;
  std::array<Index, 2> counts_{};
};

}  // namespace foldwise::svm
