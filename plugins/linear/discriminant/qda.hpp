#pragma once

#include <foldwise/model.hpp>

namespace foldwise::linear {

/// `qda`: Bayes' rule for Gaussian classes, each with its own mean m_k and covariance S_k. Class k scores
///
///     ln share_k - ln det(S_k) / 2 - (x - m_k)' S_k^-1 (x - m_k) / 2.
class QuadraticDiscriminant : public Model {
 public:
  static Description describe();
  explicit QuadraticDiscriminant(const Setting& setting) : shrink_(setting.real("shrink")) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

 private:
  double shrink_;
};

}  // namespace foldwise::linear
