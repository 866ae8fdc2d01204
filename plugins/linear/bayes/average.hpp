#pragma once

#include "predictive.hpp"

namespace foldwise::linear {

/// `bayes-average`: the mean of the polynomial fits of degree 0 to `degree`, weighted by their posterior probabilities
/// under equal priors. Those are proportional to the evidence of each EmpiricalBayes fit. With by=bic, the fits are by
/// least squares and their weights are proportional to exp(-BIC/2).
class BayesAverage : public BayesModel {
 public:
  static Description describe();
  explicit BayesAverage(const Setting& setting);
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

 private:
  Index degree_;
  bool by_bic_;
};

}  // namespace foldwise::linear
