#pragma once

#include "pipeline/fitted_step.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {

bool changes_target(std::span<const FittedStep> steps);

/// Turns what a model predicts behind those steps into the target's own units.
void invert_target(std::span<const FittedStep> steps, std::span<double> predictions, const Context& context);

/// A model with the steps and the preprocessing that it was fitted behind. One thread uses it at a time.
class FittedPipeline {
 public:
  /// For Pipeline::fit.
  FittedPipeline(std::vector<FittedStep> steps, std::shared_ptr<const Encoder> encoder, ModelHandle model,
                 std::unique_ptr<Fitted> fitted, std::vector<double> class_shares);

  /// From an earlier `state()`, with a handle for each of its steps. `schema` must outlive it. Throws InvalidInput if
  /// the state is damaged, or if a plugin refuses its bytes.
  FittedPipeline(const Schema& schema, const PipelineState& state, ModelHandle model, const Context& context,
                 std::span<const StepHandle> steps = {});

  /// The very state that it predicts with. Throws InvalidInput if the model or a step cannot be saved.
  [[nodiscard]] PipelineState state() const;
  [[nodiscard]] const Fitted& model() const { return *fitted_; }
  [[nodiscard]] std::span<const FittedStep> steps() const { return steps_; }

  /// These give what the model gives, in the target's own units but unchecked: see require_valid.
  [[nodiscard]] PredictionStore predict(const FeatureStore& features, Outputs asked, const Context& context,
                                        Matrix::Sides sides = {}) const;
  [[nodiscard]] PredictionStore predict_encoded(const Matrix& rows, Outputs asked, const Context& context) const;

  /// Of a model that offers FW_MODEL_QUANTILES. A step that reverses the target's order gives the opposite quantile.
  [[nodiscard]] std::vector<double> predict_quantile(const FeatureStore& features, double probability,
                                                     const Context& context, Matrix::Sides sides = {}) const;

 private:
  /// Calls visit(rows, first) for blocks of the rows, as the model is to be given them.
  template <class Visit>
  void for_each_encoded(const FeatureStore& features, Matrix::Sides sides, const Context& context,
                        const Visit& visit) const;
  /// So that no dense copy of them is large.
  [[nodiscard]] Index rows_at_a_time(const FeatureStore& features, bool takes_sparse) const;

  std::vector<FittedStep> steps_;
  std::shared_ptr<const Encoder> encoder_;
  ModelHandle model_;
  std::unique_ptr<Fitted> fitted_;
  std::vector<double> class_shares_;
  Index class_count_;
};

}  // namespace foldwise
