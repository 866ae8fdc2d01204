// Adds to a model's predictions what `predict` was asked for: intervals or sets of classes, and another threshold.
#pragma once

#include <foldwise/host/saved_model.hpp>

#include "saved/predictor.hpp"

namespace foldwise {

/// Throws InvalidInput unless the model gives probabilities. `option` is the option that needs them, from compose().
void require_probabilities(const Predictor& predictor, const std::string& option);

/// Whether `model`, which may be null, can give a predictive distribution from the state in that file.
bool has_quantiles(const Component* model, const ModelFile& file);

class Answers {
 public:
  /// `interval` and `threshold` are as in PredictOptions, and NaN if not asked for. Borrows the predictor. Throws
  /// InvalidInput if the model cannot give what is asked.
  Answers(const Predictor& predictor, double interval, double threshold);

  [[nodiscard]] bool has_intervals() const { return !std::isnan(level_); }
  [[nodiscard]] PredictResult to(const FeatureStore& features, const FeatureStore& sides) const;

 private:
  void add_conformal(PredictResult& result) const;
  void add_predictive(const FeatureStore& features, const FeatureStore& sides, PredictResult& result) const;

  const Predictor& predictor_;
  double level_;
  double threshold_;
  double score_limit_ = undefined;  ///< NaN unless the intervals are conformal.
};

}  // namespace foldwise
