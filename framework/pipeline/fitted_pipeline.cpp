#include "pipeline/fitted_pipeline.hpp"

#include <algorithm>
#include <numeric>

#include "pipeline/consistency.hpp"
#include "pipeline/outputs.hpp"
#include "pipeline/splicing.hpp"

namespace foldwise {

bool changes_target(std::span<const FittedStep> steps) { return std::ranges::any_of(steps, &FittedStep::is_on_target); }

void invert_target(std::span<const FittedStep> steps, std::span<double> predictions, const Context& context) {
  for (auto step = steps.rbegin(); step != steps.rend() && !predictions.empty(); ++step) {
    if (step->is_on_target()) step->invert(predictions, context);
  }
}

FittedPipeline::FittedPipeline(std::vector<FittedStep> steps, std::shared_ptr<const Encoder> encoder, ModelHandle model,
                               std::unique_ptr<Fitted> fitted, std::vector<double> class_shares)
    : steps_(std::move(steps)),
      encoder_(std::move(encoder)),
      model_(std::move(model)),
      fitted_(std::move(fitted)),
      class_shares_(std::move(class_shares)),
      class_count_(std::ssize(class_shares_)) {}

FittedPipeline::FittedPipeline(const Schema& schema, const PipelineState& state, ModelHandle model,
                               const Context& context, std::span<const StepHandle> steps)
    : model_(std::move(model)), class_shares_(state.class_shares), class_count_(std::ssize(schema.classes)) {
  SharedFeatures features = borrowed(schema.features);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const FittedStep& step =
        steps_.emplace_back(FittedStep::load(steps[index], state.steps[index], features, class_count_, context));
    if (step.is_on_target()) continue;
    features = std::make_shared<const std::vector<Feature>>(spliced(*features, step.given(), step.made_features()));
  }
  require_intact(is_consistent(*features, state.preprocessing));
  require_intake(model_.instance().component(), state.preprocessing);
  encoder_ = std::make_shared<const Encoder>(features, state.preprocessing);
  fitted_ = model_.load({state.model, state.model_version, encoder_->width(), class_count_}, context);
}

PipelineState FittedPipeline::state() const {
  std::string bytes = saved_state(*fitted_);
  PipelineState state{encoder_->preprocessing(), model_.saved_version(), std::move(bytes), class_shares_};
  for (const FittedStep& step : steps_) state.steps.push_back(step.state());
  return state;
}

Index FittedPipeline::rows_at_a_time(const FeatureStore& features, bool takes_sparse) const {
  Index widest = features.is_sparse() ? 0 : features.width();
  for (const FittedStep& step : steps_) widest = std::max(widest, step.dense_width());
  if (!takes_sparse || (steps_.empty() && !features.is_sparse())) widest = std::max(widest, encoder_->width());
  return 1 + 4'000'000 / (widest + 1);
}

template <class Visit>
void FittedPipeline::for_each_encoded(const FeatureStore& features, Matrix::Sides sides, const Context& context,
                                      const Visit& visit) const {
  const Index count = features.row_count();
  const bool takes_sparse = (features.is_sparse() || !steps_.empty()) && model_.instance().takes_sparse();
  const Index block = rows_at_a_time(features, takes_sparse);
  for (Index first = 0; first < count; first += block) {
    const Indices rows = first_indices(std::min(block, count - first));
    FeatureStore cells = features.slice(first, std::ssize(rows));
    for (const FittedStep& step : steps_) {
      if (step.is_on_target()) continue;
      cells = spliced(cells, rows, step.given(), step.apply(cells, rows, sides.from(first), context));
    }
    EncodedRows encoded = encoder_->encode(cells, rows, takes_sparse);
    encoded.matrix.sides = sides.from(first);
    visit(encoded.matrix, first);
  }
}

PredictionStore FittedPipeline::predict(const FeatureStore& features, Outputs asked, const Context& context,
                                        Matrix::Sides sides) const {
  PredictionStore predictions = unfilled_predictions(features.row_count(), class_count_, asked);
  for_each_encoded(features, sides, context, [&](const Matrix& rows, Index first) {
    fitted_->predict(rows, predictions.buffers().slice(first, rows.rows), context);
  });
  invert_target(steps_, predictions.values, context);
  return predictions;
}

std::vector<double> FittedPipeline::predict_quantile(const FeatureStore& features, double probability,
                                                     const Context& context, Matrix::Sides sides) const {
  std::vector<double> values(features.row_count(), undefined);
  for_each_encoded(features, sides, context, [&](const Matrix& rows, Index first) {
    fitted_->predict_quantile(rows, probability, std::span(values).subspan(first, rows.rows), context);
  });
  invert_target(steps_, values, context);
  return values;
}

PredictionStore FittedPipeline::predict_encoded(const Matrix& rows, Outputs asked, const Context& context) const {
  PredictionStore predictions = unfilled_predictions(rows.rows, class_count_, asked);
  if (rows.rows > 0) fitted_->predict(rows, predictions.buffers(), context);
  invert_target(steps_, predictions.values, context);
  return predictions;
}

}  // namespace foldwise
