// What a known distribution reveals of a fitted model: its true risk, its bias and variance, and its KL divergence.
#pragma once

#include <foldwise/host/theory.hpp>

#include "study/problem/problem.hpp"

namespace foldwise {

/// Fresh inputs, and what the generator knows at each. Expectations over the target are exact wherever the truth
/// allows: for any row loss on classes, and for squared loss on numbers. Other losses use the drawn targets.
class Truth {
 public:
  /// `rows` are the fresh ones of the study's data.
  Truth(const Problem& problem, const GeneratorHandle& generator, std::span<const Index> rows);

  [[nodiscard]] Index count() const { return inputs_.rows; }
  [[nodiscard]] const Matrix& inputs() const { return inputs_; }
  [[nodiscard]] Index class_count() const { return class_count_; }
  /// Whether the loss has a bias-variance decomposition: the squared loss for numbers, or the 0/1 loss for classes.
  [[nodiscard]] bool decomposes() const { return decomposes_; }

  /// E(y|x) and Var(y|x), or the classes' probabilities.
  [[nodiscard]] std::span<const double> at(Index row) const { return Matrix{values_.data(), count(), width_}.row(row); }

  [[nodiscard]] double risk(const Predictions& predictions) const;
  /// The risk of predicting the truth itself.
  [[nodiscard]] double bayes_risk() const;
  /// KL(truth || model), averaged over the inputs; NaN if the model has no likelihood. For numbers it needs the
  /// model's `noise_variance`, and Gaussian noise.
  [[nodiscard]] double divergence(const Predictions& predictions, double noise_variance) const;

 private:
  const Problem& problem_;
  Matrix inputs_;
  RowSubset rows_;
  Index class_count_;
  Index width_;
  bool decomposes_;
  bool gaussian_;
  std::vector<double> values_;
};

/// Gathers one candidate's predictions at those inputs over many training sets.
class Decomposition {
 public:
  explicit Decomposition(const Truth& truth);

  void add(const Predictions& predictions);

  /// Fills in bias2, variance and noise, and the profile if there is one input.
  void finish(SimulateResult::Candidate& candidate) const;

 private:
  struct Parts {
    double bias2;
    double variance;
    double noise;
  };

  [[nodiscard]] Parts squared_parts(Index row) const;
  [[nodiscard]] Parts counting_parts(Index row) const;

  const Truth& truth_;
  double trials_ = 0;
  /// For each input: the sum of f - E(y|x) and of its square, or the votes for each class.
  std::vector<double> sums_;
};

}  // namespace foldwise
