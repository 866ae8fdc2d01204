#pragma once

#include "pipeline/encoder.hpp"
#include "pipeline/pipeline_options.hpp"
#include "registry/step_handle.hpp"

namespace foldwise {

/// A step with all that was learned for it: which features it is given, how they are prepared, and its own transform.
/// Copies share that transform, and one thread uses it at a time.
class FittedStep {
 public:
  /// Fits the step to the `given` features of `training`, and returns it with what they become in those very rows.
  static std::pair<FittedStep, FeatureStore> fit(const StepHandle& step, const Frame& training, Indices given,
                                                 const Rows& rows, const PipelineOptions& options,
                                                 const Context& context);
  /// The same for a step on the target, which is called `name`.
  static std::pair<FittedStep, FeatureStore> fit_to_target(const StepHandle& step, const std::string& name,
                                                           const Rows& rows, const PipelineOptions& options,
                                                           const Context& context);

  /// From an earlier `state()`, where `features` reach it. Throws InvalidInput if the state does not suit them.
  static FittedStep load(const StepHandle& step, const StepState& state, const SharedFeatures& features,
                         Index class_count, const Context& context);

  /// Throws InvalidInput if the step cannot be saved.
  [[nodiscard]] StepState state() const;

  [[nodiscard]] bool is_on_target() const { return step_.instance().component().has(can::on_target); }
  [[nodiscard]] const Indices& given() const { return given_; }
  /// The columns of the dense copy that it needs of any rows, or 0 if it takes sparse ones.
  [[nodiscard]] Index dense_width() const { return takes_sparse_ ? 0 : encoder_->width(); }

  /// The features that take the place of the given ones. Whether they have gaps is left to the caller.
  [[nodiscard]] std::vector<Feature> made_features() const;
  /// Their cells, for those rows of the features that reach it.
  [[nodiscard]] FeatureStore apply(const FeatureStore& cells, std::span<const Index> rows, Matrix::Sides sides,
                                   const Context& context) const;

  /// Throws Failure if a prediction is too large to be turned back.
  void invert(std::span<double> predictions, const Context& context) const;

 private:
  FittedStep(StepHandle step, Indices given);

  FeatureStore learn(const Frame& input, const Rows& rows, const PipelineOptions& options, const Context& context);
  /// `cells` hold only the given features.
  [[nodiscard]] EncodedRows encode(const FeatureStore& cells, std::span<const Index> rows, Matrix::Sides sides) const;

  StepHandle step_;
  Indices given_;
  bool takes_sparse_;
  std::shared_ptr<const Encoder> encoder_;
  std::shared_ptr<Transform> transform_;
};

}  // namespace foldwise
