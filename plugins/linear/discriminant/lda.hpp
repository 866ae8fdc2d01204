#pragma once

#include "../core/linear_model.hpp"

namespace foldwise::linear {

/// `lda`: Bayes' rule for Gaussian classes that share the pooled covariance S. With the overall mean m, and m + d_k the
/// mean of class k, that class scores
///
///     ln share_k + d_k' S^-1 (x - m - d_k / 2).
class LinearDiscriminant : public LinearModel {
 public:
  static Description describe();
  explicit LinearDiscriminant(const Setting& setting) : shrink_(setting.real("shrink")) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

 private:
  [[nodiscard]] Affine fit_tall(const Design& design, const arma::vec& standardizers, const Context& context) const;
  [[nodiscard]] Affine fit_wide(const Design& design, const arma::vec& standardizers, const Context& context) const;

  double shrink_;
};

}  // namespace foldwise::linear
