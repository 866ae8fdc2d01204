// The pipeline from raw features to predictions: run the steps, fill the gaps, encode the levels, scale, and fit a
// model. This folder is the only place where anything is learned from rows, and it is told which rows those are. So no
// test row can leak.
#pragma once

#include "pipeline/coefficient_scales.hpp"
#include "pipeline/fitted_pipeline.hpp"
#include "pipeline/stepped_split.hpp"

namespace foldwise {

/// The pipeline of one split. What comes before the model is learned once, and then serves any number of settings.
class Pipeline {
 public:
  /// Learns how to prepare the training rows that the steps have left, and encodes them and the test rows.
  explicit Pipeline(SteppedSplit split);
  /// With no steps. `data` must outlive it.
  Pipeline(const Data& data, std::span<const Index> training, std::span<const Index> test,
           const PipelineOptions& options)
      : Pipeline(SteppedSplit(data, training, test, options)) {}

  [[nodiscard]] FittedPipeline fit(const ModelHandle& model, Outputs outputs, const Context& context) const;
  /// The test rows, for FittedPipeline::predict_encoded.
  [[nodiscard]] const Matrix& encoded_test() const { return test_.matrix; }

  /// For the `coefficients` of what `fit` returned when it was asked for facts.
  [[nodiscard]] CoefficientScales scales_of(const FittedPipeline& fitted, const NamedNumbers& coefficients) const;

  /// The `path` shortcut: gives `cells` the test predictions of any of those settings of one model.
  void path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells, const Context& context) const;

 private:
  /// Leaves the training rows in their frame's own memory.
  void point_at_rows();
  [[nodiscard]] EncodedRows encoded(const Frame& frame) const;
  /// Whether the test rows are the training rows, in the same memory.
  [[nodiscard]] bool tests_itself() const;
  [[nodiscard]] TrainingSet training_set(Outputs outputs) const;

  SteppedSplit split_;
  std::shared_ptr<const Encoder> encoder_;
  std::vector<const double*> row_values_;  ///< Of the training rows, if they stay in their frame's own memory.
  EncodedRows training_;
  EncodedRows test_;
};

}  // namespace foldwise
