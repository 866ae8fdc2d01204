#pragma once

#include "pipeline/fitted_step.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

bool changes_target(std::span<const FittedStep> steps);

/// Undoes the steps on the target, last first, so that the predictions are in the target's original units.
void invert_target(std::span<const FittedStep> steps, std::span<double> predictions, const Context& context);

/// A fitted model with the steps and the preprocessing in front of it. One thread uses it at a time.
class FittedPipeline {
 public:
  /// For Pipeline::fit.
  FittedPipeline(std::vector<FittedStep> steps, std::shared_ptr<const Encoder> encoder, ModelHandle model,
                 std::unique_ptr<Fitted> fitted, std::vector<double> class_shares);

  /// Restores a pipeline from its `state()`. `steps` has a handle for each step of the state, and `schema` must outlive
  /// the pipeline. Throws InvalidInput if the state is damaged, or if a plugin refuses its bytes.
  FittedPipeline(const Schema& schema, const PipelineState& state, ModelHandle model, const Context& context,
                 std::span<const StepHandle> steps = {});

  /// All that it has learned, for saving. Throws InvalidInput if the model or a step cannot be saved.
  [[nodiscard]] PipelineState state() const;
  [[nodiscard]] const Fitted& model() const { return *fitted_; }
  [[nodiscard]] std::span<const FittedStep> steps() const { return steps_; }

  /// Predictions in the target's original units. They are not validated: see require_valid. `predict_encoded` takes
  /// rows that have already been through the steps and the encoder.
  [[nodiscard]] PredictionStore predict(const FeatureStore& features, Outputs asked, const Context& context,
                                        Matrix::Sides sides = {}) const;
  [[nodiscard]] PredictionStore predict_encoded(const Matrix& rows, Outputs asked, const Context& context) const;

  /// The model must offer FW_MODEL_QUANTILES. Behind a decreasing step on the target, this is the quantile at 1 -
  /// probability.
  [[nodiscard]] std::vector<double> predict_quantile(const FeatureStore& features, double probability,
                                                     const Context& context, Matrix::Sides sides = {}) const;

 private:
  /// Runs the steps and the encoder on blocks of rows, and calls visit(encoded block, index of its first row).
  template <class Visit>
  void for_each_encoded(const FeatureStore& features, Matrix::Sides sides, const Context& context,
                        const Visit& visit) const;
  /// The size of those blocks, which keeps any dense copy to about four million cells.
  [[nodiscard]] Index rows_at_a_time(const FeatureStore& features, bool takes_sparse) const;

  std::vector<FittedStep> steps_;
  std::shared_ptr<const Encoder> encoder_;
  ModelHandle model_;
  std::unique_ptr<Fitted> fitted_;
  std::vector<double> class_shares_;
  Index class_count_;
};

}  // namespace foldwise
