#pragma once

#include "predictive.hpp"

namespace foldwise::linear {

/// `bayes-linear`: ridge regression on an expansion of the features, with the penalty and the noise variance that
/// maximize the evidence (MacKay 1992). The formula is in evidence.hpp.
class BayesLinear : public BayesModel {
 public:
  static Description describe();
  explicit BayesLinear(const Setting& setting) : expansion_(Expansion::from(setting)) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

 private:
  Expansion expansion_;
};

}  // namespace foldwise::linear
