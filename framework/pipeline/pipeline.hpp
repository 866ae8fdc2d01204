// The pipeline from raw features to predictions: run the steps, fill the gaps, encode the levels, scale, and fit a
// model. Only this folder learns anything from rows, and only from the training rows that it is given.
#pragma once

#include "pipeline/coefficient_scales.hpp"
#include "pipeline/fitted_pipeline.hpp"
#include "pipeline/stepped_split.hpp"

namespace foldwise {

/// The pipeline of one split. The steps and the preprocessing are learned once, and serve every setting of the model.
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

  /// The standard errors and the column deviations of `coefficients`. `fitted` must have been fitted with facts.
  [[nodiscard]] CoefficientScales scales_of(const FittedPipeline& fitted, const NamedNumbers& coefficients) const;

  /// The `path` shortcut: gives `cells` the test predictions of several settings of one model. It may leave any out.
  void path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells, const Context& context) const;

 private:
  /// Gives the model pointers to the training rows in the frame, in place of an encoded copy.
  void point_at_rows();
  [[nodiscard]] EncodedRows encoded(const Frame& frame) const;
  /// Whether the test rows are the training rows, in the same memory.
  [[nodiscard]] bool tests_itself() const;
  [[nodiscard]] TrainingSet training_set(Outputs outputs) const;

  SteppedSplit split_;
  std::shared_ptr<const Encoder> encoder_;
  std::vector<const double*> row_values_;  ///< Set by point_at_rows, and otherwise empty.
  EncodedRows training_;
  EncodedRows test_;
};

}  // namespace foldwise
