#include "pipeline/fitted_pipeline.hpp"

#include <algorithm>
#include <numeric>

#include "pipeline/encoder.hpp"
#include "pipeline/outputs.hpp"
#include "system/memory.hpp"

namespace foldwise {

FittedPipeline::FittedPipeline(std::shared_ptr<const Encoder> encoder, ModelHandle model,
                               std::unique_ptr<Fitted> fitted, std::vector<double> class_shares)
    : encoder_(std::move(encoder)),
      model_(std::move(model)),
      fitted_(std::move(fitted)),
      class_shares_(std::move(class_shares)),
      class_count_(std::ssize(class_shares_)) {}

FittedPipeline::FittedPipeline(const Schema& schema, const PipelineState& state, ModelHandle model,
                               const Context& context)
    : encoder_(std::make_shared<const Encoder>(schema.features, state.preprocessing)),
      model_(std::move(model)),
      fitted_(model_.load({state.model, state.model_version, encoder_->width(), std::ssize(schema.classes)}, context)),
      class_shares_(state.class_shares),
      class_count_(std::ssize(schema.classes)) {}

PipelineState FittedPipeline::state() const {
  std::string bytes = saved_state(*fitted_);
  return {encoder_->preprocessing(), model_.instance().component().query<fw_model_state>(FW_MODEL_STATE)->version,
          std::move(bytes), class_shares_};
}

PredictionStore FittedPipeline::predict(const FeatureStore& features, Outputs asked, const Context& context) const {
  const Index rows = features.row_count();
  const Index width = encoder_->width();
  PredictionStore predictions = unfilled_predictions(rows, class_count_, asked);
  const Index block = 1 + 4'000'000 / (width + 1);
  const Buffer encoded(std::min(block, rows) * width);
  for (Index first = 0; first < rows; first += block) {
    Indices some(std::min(block, rows - first));
    std::iota(some.begin(), some.end(), first);
    encoder_->encode(features, some, encoded.data());
    fitted_->predict({encoded.data(), std::ssize(some), width}, predictions.buffers().slice(first, std::ssize(some)),
                     context);
  }
  return predictions;
}

PredictionStore FittedPipeline::predict_encoded(const Matrix& rows, Outputs asked, const Context& context) const {
  PredictionStore predictions = unfilled_predictions(rows.rows, class_count_, asked);
  if (rows.rows > 0) fitted_->predict(rows, predictions.buffers(), context);
  return predictions;
}

}  // namespace foldwise
