#include "saved/answers.hpp"

#include "defaults.hpp"
#include "options/messages.hpp"
#include "saved/conformal.hpp"

namespace foldwise {
namespace {

void require_threshold(const Predictor& predictor, double threshold) {
  if (!(threshold >= 0 && threshold <= 1))
    throw InvalidInput(compose("[threshold] is a probability, so it must lie from 0 to 1; {} does not.", threshold));
  if (const std::size_t classes = predictor.file().schema.classes.size(); classes > 2) {
    throw InvalidInput(
        compose("[threshold] needs a model of two classes, and this one has {}. Leave it out, and decide from the "
                "probabilities.",
                classes));
  }
  require_probabilities(predictor, compose("[threshold]"));
}

}  // namespace

void require_probabilities(const Predictor& predictor, const std::string& option) {
  const ModelFile& file = predictor.file();
  if (file.outputs.probabilities) return;
  if (file.schema.classes.empty())
    throw InvalidInput(option + " needs a model of classes, and this one predicts numbers.");
  // A model with a tuned threshold is not asked for probabilities, even by a metric.
  const std::string remedy =
      !predictor.model().has(can::probabilities)
          ? fmt::format("It never does, so fit another model, such as {}.", defaults::models(true).front())
      : std::isnan(file.threshold) ? compose("Fit it again with [metric log], which asks for them.")
                                   : compose("Fit it again with [loss log], which asks for them.");
  throw InvalidInput(fmt::format("this {} model gives no probabilities.\n{}", file.model.first, remedy));
}

bool has_quantiles(const Component* model, const ModelFile& file) {
  if (model == nullptr || !file.schema.classes.empty() || !file.members.empty()) return false;
  const auto* table = model->query<fw_model_quantiles>(FW_MODEL_QUANTILES);
  return table != nullptr && file.state.model_version >= table->oldest_state;
}

Answers::Answers(const Predictor& predictor, double interval, double threshold)
    : predictor_(predictor), level_(interval), threshold_(threshold) {
  if (!std::isnan(threshold)) require_threshold(predictor, threshold);
  if (!has_intervals()) return;
  if (!(level_ > 0 && level_ < 1))
    throw InvalidInput(compose("[interval] takes a level above 0 and below 1, such as 0.9, and not {}.", level_));
  const ModelFile& file = predictor.file();
  if (file.record.calibration.rows > 0) {
    score_limit_ = score_limit(file.record.calibration, level_);
  } else if (!has_quantiles(&predictor.model(), file)) {
    throw InvalidInput(
        compose("this model was saved without the held-out errors that [interval] needs.\nFit it again with "
                "[intervals], or use the model that compare keeps."));
  }
}

void Answers::add_conformal(PredictResult& result) const {
  const Calibration& calibration = predictor_.file().record.calibration;
  const Predictions predictions = result.view();
  for (Index row = 0; row < predictions.count(); ++row) {
    if (predictions.class_count > 0) {
      append_conformal_set(score_limit_, predictions[row], predictions.class_count, result.in_set);
      continue;
    }
    const Interval interval = conformal_interval(calibration, score_limit_, predictions.values[row]);
    result.low.push_back(interval.low);
    result.high.push_back(interval.high);
  }
}

void Answers::add_predictive(const FeatureStore& features, const FeatureStore& sides, PredictResult& result) const {
  const double tail = (1 - level_) / 2;
  result.low = predictor_.predict_quantile(features, sides, tail);
  result.high = predictor_.predict_quantile(features, sides, std::min(1 - tail, std::nextafter(1.0, 0.0)));
  // A decreasing transform of the target turns the lower quantile into the upper one.
  for (std::size_t row = 0; row < result.low.size(); ++row) {
    if (result.low[row] > result.high[row]) std::swap(result.low[row], result.high[row]);
  }
}

PredictResult Answers::to(const FeatureStore& features, const FeatureStore& sides) const {
  PredictResult result{predictor_.predict(features, sides)};
  if (has_intervals()) std::isnan(score_limit_) ? add_predictive(features, sides, result) : add_conformal(result);
  for (std::size_t row = 0; row < result.values.size() && !std::isnan(threshold_); ++row)
    result.values[row] = result.probabilities[2 * row + 1] > threshold_ ? 1 : 0;
  return result;
}

}  // namespace foldwise
