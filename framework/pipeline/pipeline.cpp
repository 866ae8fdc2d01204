#include "pipeline/pipeline.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/encoder.hpp"
#include "pipeline/fold_matrix.hpp"
#include "pipeline/moments.hpp"

namespace foldwise {

Pipeline::Pipeline(const Data& data, std::span<const Index> training, std::span<const Index> test,
                   const PipelineOptions& options)
    : encoder_(std::make_shared<const Encoder>(
          data.schema.features, learn_preprocessing(data, training, options.scale, options.for_new_rows))),
      rows_(data.rows(), training) {
  const Index width = encoder_->width();
  const bool tests_itself = std::equal(training.begin(), training.end(), test.begin(), test.end());
  const Index test_start = tests_itself ? 0 : std::ssize(training);
  values_ = Buffer((test_start + std::ssize(test)) * width);
  training_ = {values_.data(), std::ssize(training), width};
  test_ = {values_.data() + test_start * width, std::ssize(test), width};
  encoder_->encode(data.features, training, values_.data());
  if (!tests_itself) encoder_->encode(data.features, test, values_.data() + test_start * width);
}

TrainingSet Pipeline::training_set(Outputs outputs) const {
  return {training_, rows_.view(), encoder_->columns(), outputs};
}

FittedPipeline Pipeline::fit(const ModelHandle& model, Outputs outputs, const Context& context) const {
  return {encoder_, model, model.fit(training_set(outputs), context), rows_.view().class_shares()};
}

void Pipeline::path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells,
                    const Context& context) const {
  ModelHandle::path(models, training_set(outputs), test_, cells, context);
}

bool may_share_folds(const Data& data) {
  const auto& features = data.schema.features;
  return std::none_of(features.begin(), features.end(),
                      [](const Feature& one) { return one.has_gaps && !one.categorical; });
}

void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits, Scale scale,
               std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells, const Context& context) {
  const FoldMatrix matrix(data, rows, scale);
  Indices numbers;
  Splits served;
  for (Index split = 0; split < std::ssize(splits); ++split) {
    if (!matrix.serves(*splits[split])) continue;
    numbers.push_back(split);
    served.push_back(*splits[split]);
  }
  if (served.empty()) return;
  const RowSubset subset(data.rows(), rows);
  const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
    matrix.scaling(served.at(split), offsets, scales);
  };
  // The model knows the served splits as 0, 1... A number that is none of them is passed on as -1.
  const CellSink renumbered = [&](Index setting, Index split, const Predictions& predictions) {
    cells(setting, split >= 0 && split < std::ssize(numbers) ? numbers[split] : -1, predictions);
  };
  ModelHandle::folds(models, {{matrix.matrix(), subset.view(), matrix.columns(), outputs}, served, scaling}, renumbered,
                     context);
}

DataSummary summarize_rows(const Data& data, std::span<const Index> rows, Scale scale, Index smallest_training) {
  const Encoder encoder(data.schema.features, learn_preprocessing(data, rows, scale));
  const double no_fill = 0;
  const Moments targets({data.targets.data(), data.row_count(), 1}, rows, {&no_fill, 1});
  return {sizeof(DataSummary),
          smallest_training,
          encoder.width(),
          data.class_count(),
          encoder.preprocessing().summed_variance,
          std::sqrt(targets.variance(0))};
}

Index most_encoded_columns(const Data& data) {
  Index width = 0;
  for (const Feature& feature : data.schema.features) {
    const Index levels = std::ssize(feature.levels) + (feature.has_gaps ? 1 : 0);
    width += levels <= 2 ? 1 : std::min(levels, most_levels + 1);
  }
  return width;
}

}  // namespace foldwise
