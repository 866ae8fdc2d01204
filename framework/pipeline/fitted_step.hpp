#pragma once

#include "pipeline/encoder.hpp"
#include "pipeline/pipeline_options.hpp"
#include "registry/step_handle.hpp"

namespace foldwise {

/// A fitted step: which features it is given, how they are preprocessed for it, and its plugin's transform. Copies
/// share the transform, and only one thread may use it at a time.
class FittedStep {
 public:
  /// Fits the step to the `given` features of `training`. Also returns the features that it makes for the training
  /// rows, which may differ from what `apply` would give: target encoding cross-fits them.
  static std::pair<FittedStep, FeatureStore> fit(const StepHandle& step, const Frame& training, Indices given,
                                                 const Rows& rows, const PipelineOptions& options,
                                                 const Context& context);
  /// The same for a step on the target. `name` is the target's name.
  static std::pair<FittedStep, FeatureStore> fit_to_target(const StepHandle& step, const std::string& name,
                                                           const Rows& rows, const PipelineOptions& options,
                                                           const Context& context);

  /// Restores a step from its `state()`. `features` are all that the earlier steps left. Throws InvalidInput if the
  /// state does not suit them.
  static FittedStep load(const StepHandle& step, const StepState& state, const SharedFeatures& features,
                         Index class_count, const Context& context);

  /// Throws InvalidInput if the step cannot be saved.
  [[nodiscard]] StepState state() const;

  [[nodiscard]] bool is_on_target() const { return step_.instance().component().has(can::on_target); }
  [[nodiscard]] const Indices& given() const { return given_; }
  /// The width of the dense rows that it must be given, or 0 if it takes sparse rows.
  [[nodiscard]] Index dense_width() const { return takes_sparse_ ? 0 : encoder_->width(); }

  /// The features that replace the given ones. The caller must set their `has_gaps`.
  [[nodiscard]] std::vector<Feature> made_features() const;
  /// The cells of the made features for `rows`. `cells` has all the features that the earlier steps left.
  [[nodiscard]] FeatureStore apply(const FeatureStore& cells, std::span<const Index> rows, Matrix::Sides sides,
                                   const Context& context) const;

  /// Undoes a step on the target. Throws Failure if a finite prediction does not stay finite.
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
