// A model's predictions with what the user asked for besides: an interval or a set, and another threshold.
#pragma once

#include <foldwise/host/saved_model.hpp>

#include "saved/predictor.hpp"

namespace foldwise {

/// Throws InvalidInput unless the model gives them. `option` is the mention of the one that needs them.
void require_probabilities(const Predictor& predictor, const std::string& option);

/// Whether `model`, which may be null, can give a predictive distribution from the state in that file.
bool has_quantiles(const Component* model, const ModelFile& file);

class Answers {
 public:
  /// Each is as in PredictOptions. It borrows the predictor, and throws InvalidInput for what the model cannot give.
  Answers(const Predictor& predictor, double interval, double threshold);

  [[nodiscard]] bool has_intervals() const { return !std::isnan(level_); }
  [[nodiscard]] PredictResult to(const FeatureStore& features, const FeatureStore& sides) const;

 private:
  void add_conformal(PredictResult& result) const;
  void add_predictive(const FeatureStore& features, const FeatureStore& sides, PredictResult& result) const;

  const Predictor& predictor_;
  double level_;
  double threshold_;
  double score_limit_ = undefined;  ///< Of conformal answers.
};

}  // namespace foldwise
