#pragma once

#include "data/data.hpp"
#include "pipeline/state.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

class Encoder;

/// A model with the preprocessing that it was fitted behind. One thread uses it at a time.
class FittedPipeline {
 public:
  /// For Pipeline::fit.
  FittedPipeline(std::shared_ptr<const Encoder> encoder, ModelHandle model, std::unique_ptr<Fitted> fitted,
                 std::vector<double> class_shares);

  /// From an earlier `state()`. `schema` must outlive it. Throws InvalidInput if the model refuses its bytes.
  FittedPipeline(const Schema& schema, const PipelineState& state, ModelHandle model, const Context& context);

  /// The very state that it predicts with. Throws InvalidInput if the model cannot be saved.
  [[nodiscard]] PipelineState state() const;
  [[nodiscard]] const Fitted& model() const { return *fitted_; }

  /// These give what the model gives, unchecked: see require_valid.
  [[nodiscard]] PredictionStore predict(const FeatureStore& features, Outputs asked, const Context& context) const;
  [[nodiscard]] PredictionStore predict_encoded(const Matrix& rows, Outputs asked, const Context& context) const;

 private:
  std::shared_ptr<const Encoder> encoder_;
  ModelHandle model_;
  std::unique_ptr<Fitted> fitted_;
  std::vector<double> class_shares_;
  Index class_count_;
};

}  // namespace foldwise
