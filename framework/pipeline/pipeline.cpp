#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <mutex>

#include "system/threads.hpp"

namespace foldwise {

Pipeline::Pipeline(SteppedSplit split) : split_(std::move(split)) {
  const Frame& training = split_.training();
  const PipelineOptions& options = split_.options();
  encoder_ = std::make_shared<const Encoder>(
      training.features, learn_preprocessing(training, options.scale, options.for_new_rows, options.intake));
  if (options.intake.scattered_rows && encoder_->only_copies(training)) {
    point_at_rows();
  } else {
    training_ = encoded(training);
    test_ = tests_itself() ? training_ : encoded(split_.test());
  }
  training_.matrix.sides = split_.training_rows().sides;
  test_.matrix.sides = split_.test_sides();
}

bool Pipeline::tests_itself() const { return split_.steps().empty() && split_.training().rows == split_.test().rows; }

EncodedRows Pipeline::encoded(const Frame& frame) const {
  return encoder_->encode(frame.cells, frame.rows, split_.options().takes_sparse);
}

void Pipeline::point_at_rows() {
  const Frame& training = split_.training();
  const Matrix& raw = training.cells.matrix();
  row_values_.reserve(training.rows.size());
  for (const Index row : training.rows) row_values_.push_back(raw.row(row).data());
  training_.matrix = {nullptr, training.row_count(), raw.columns};
  // Predicting needs a contiguous matrix. Consecutive training rows that are also the test rows already are one.
  test_ = tests_itself() && training.has_consecutive_rows()
              ? EncodedRows{raw.slice(training.rows.front(), training.row_count())}
              : encoded(split_.test());
}

TrainingSet Pipeline::training_set(Outputs outputs) const {
  return {training_.matrix, split_.training_rows(), encoder_->columns(), outputs, split_.options().loss, row_values_};
}

FittedPipeline Pipeline::fit(const ModelHandle& model, Outputs outputs, const Context& context) const {
  try {
    return {split_.steps(), encoder_, model, model.fit(training_set(outputs), context),
            split_.training_rows().class_shares()};
  } catch (const InvalidInput& refusal) {
    if (!changes_target(split_.steps())) throw;
    throw InvalidInput(std::string(refusal.what()) + " A step has changed the target; its for= can spare this model.");
  }
}

CoefficientScales Pipeline::scales_of(const FittedPipeline& fitted, const NamedNumbers& coefficients) const {
  if (coefficients.empty()) return {};
  return {ModelHandle::standard_errors(fitted.model()), column_deviations(coefficients, training_set({}))};
}

void Pipeline::path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells,
                    const Context& context) const {
  std::mutex turn;
  const CellSink inverted = [&](Index setting, Index split, Predictions predictions) {
    std::vector<double> values(predictions.values.begin(), predictions.values.end());
    without_other_work([&] {
      const std::lock_guard lock(turn);
      invert_target(split_.steps(), values, context);
    });
    predictions.values = values;
    cells(setting, split, predictions);
  };
  ModelHandle::path(models, training_set(outputs), test_.matrix, changes_target(split_.steps()) ? inverted : cells,
                    context);
}

}  // namespace foldwise
