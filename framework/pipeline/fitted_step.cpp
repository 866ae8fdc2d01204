#include "pipeline/fitted_step.hpp"

#include <algorithm>

#include "options/messages.hpp"
#include "pipeline/consistency.hpp"
#include "pipeline/splicing.hpp"
#include "pipeline/step_columns.hpp"
#include "registry/model_handle.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

bool works_on_features(const Component& step) { return step.has(can::on_numbers) || step.has(can::on_categories); }

/// Texts, dates and the target reach a step as they are.
Intake intake_of_step(const Component& step) {
  if (!works_on_features(step)) return {.gaps = true, .unscaled = true};
  Intake intake = intake_of(step.description());
  intake.new_levels = step.has(can::new_levels);
  return intake;
}

SharedFeatures given_part(const SharedFeatures& features, const Indices& given) {
  if (given.size() == features->size()) return features;
  return std::make_shared<const std::vector<Feature>>(gather<Feature>(*features, given));
}

SharedFeatures target_feature(const std::string& name) {
  return std::make_shared<const std::vector<Feature>>(1, Feature{.name = name});
}

/// Replaces indices into `cells.texts()` by the texts themselves. A missing text becomes "".
EncodedRows spelled_out(const Matrix& indices, const FeatureStore& cells) {
  const auto texts = std::make_shared<std::pair<FeatureStore, std::vector<const char*>>>();
  texts->first = cells;
  for (const double index : std::span(indices.values, indices.rows * indices.columns))
    texts->second.push_back(std::isnan(index) ? "" : cells.texts()[static_cast<std::size_t>(index)].c_str());
  return {{.rows = indices.rows, .columns = indices.columns, .texts = texts->second.data()}, texts};
}

}  // namespace

FittedStep::FittedStep(StepHandle step, Indices given)
    : step_(std::move(step)),
      given_(std::move(given)),
      takes_sparse_(works_on_features(step_.instance().component()) && step_.instance().takes_sparse()) {}

std::pair<FittedStep, FeatureStore> FittedStep::fit(const StepHandle& step, const Frame& training, Indices given,
                                                    const Rows& rows, const PipelineOptions& options,
                                                    const Context& context) {
  const Frame input = std::ssize(given) == training.width()
                          ? training
                          : Frame(given_part(training.features, given), excerpt(training.cells, training.rows, given),
                                  first_indices(training.row_count()));
  FittedStep fitted(step, std::move(given));
  FeatureStore made = fitted.learn(input, rows, options, context);
  return {std::move(fitted), std::move(made)};
}

std::pair<FittedStep, FeatureStore> FittedStep::fit_to_target(const StepHandle& step, const std::string& name,
                                                              const Rows& rows, const PipelineOptions& options,
                                                              const Context& context) {
  const Frame input(target_feature(name), FeatureStore(std::vector(rows.targets.begin(), rows.targets.end()), 1),
                    first_indices(rows.count()));
  FittedStep fitted(step, {});
  FeatureStore made = fitted.learn(input, rows, options, context);
  return {std::move(fitted), std::move(made)};
}

FeatureStore FittedStep::learn(const Frame& input, const Rows& rows, const PipelineOptions& options,
                               const Context& context) {
  const Intake intake = intake_of_step(step_.instance().component());
  encoder_ = std::make_shared<const Encoder>(input.features,
                                             learn_preprocessing(input, options.scale, options.for_new_rows, intake));
  const EncodedRows encoded = encode(input.cells, input.rows, rows.sides);
  const TrainingSet training{encoded.matrix, rows, encoder_->columns(), {}, options.loss};
  transform_ = step_.fit(training, context);
  return store_of(transform_->apply_to_training(training, context));
}

FittedStep FittedStep::load(const StepHandle& step, const StepState& state, const SharedFeatures& features,
                            Index class_count, const Context& context) {
  const Component& component = step.instance().component();
  FittedStep loaded(step, state.given);
  const auto is_given = [&](Index index) {
    return index >= 0 && index < std::ssize(*features) && works_on(component, (*features)[index]);
  };
  require_intact(loaded.is_on_target() == state.given.empty() && std::ranges::all_of(state.given, is_given) &&
                 std::ranges::adjacent_find(state.given, std::greater_equal()) == state.given.end());
  const SharedFeatures input = loaded.is_on_target() ? target_feature("target") : given_part(features, state.given);
  require_intact(is_consistent(*input, state.preprocessing, component.has(can::new_levels)));
  if (works_on_features(component)) {
    require_intake(component, state.preprocessing);
  } else {
    require_intact(changes_no_number(state.preprocessing));
  }
  loaded.encoder_ = std::make_shared<const Encoder>(input, state.preprocessing);
  loaded.transform_ = step.load({state.bytes, state.version, loaded.encoder_->width(), class_count}, context);
  require_intact(std::ssize(loaded.transform_->columns()) == state.made);
  return loaded;
}

StepState FittedStep::state() const {
  const Component& component = step_.instance().component();
  std::string bytes = saved_state(*transform_);
  return {.name = component.name(),
          .bundled_after_1_0 = component.bundled_after_1_0(),
          .setting = step_.instance().setting(),
          .given = given_,
          .made = std::ssize(transform_->columns()),
          .preprocessing = encoder_->preprocessing(),
          .version = component.query<fw_step_state>(FW_STEP_STATE)->version,
          .bytes = std::move(bytes)};
}

std::vector<Feature> FittedStep::made_features() const {
  std::vector<NewColumn> columns = transform_->columns();
  std::vector<Feature> features;
  features.reserve(columns.size());
  for (NewColumn& column : columns) {
    features.push_back({.name = std::move(column.name),
                        .categorical = !column.levels.empty(),
                        .levels = std::move(column.levels),
                        .source = std::move(column.source),
                        .scaled = column.scaled,
                        .indicator = column.indicator,
                        .offset = column.offset,
                        .scale = column.scale});
  }
  return features;
}

void FittedStep::invert(std::span<double> predictions, const Context& context) const {
  const std::vector<double> before(predictions.begin(), predictions.end());
  transform_->invert(predictions, context);
  for (std::size_t row = 0; row < before.size(); ++row) {
    if (!std::isfinite(before[row]) || std::isfinite(predictions[row])) continue;
    throw Failure(
        compose("it predicted {}, which the step {} cannot turn back into a number. Look for a row that lies "
                "far outside the training rows, or bound the features with [step robust]",
                short_text(before[row]), step_.instance().component().name()));
  }
}

EncodedRows FittedStep::encode(const FeatureStore& cells, std::span<const Index> rows, Matrix::Sides sides) const {
  EncodedRows encoded = encoder_->encode(cells, rows, takes_sparse_);
  if (step_.instance().component().has(can::on_text)) encoded = spelled_out(encoded.matrix, cells);
  encoded.matrix.sides = sides;
  return encoded;
}

FeatureStore FittedStep::apply(const FeatureStore& cells, std::span<const Index> rows, Matrix::Sides sides,
                               const Context& context) const {
  const EncodedRows encoded = std::ssize(given_) == cells.width()
                                  ? encode(cells, rows, sides)
                                  : encode(excerpt(cells, rows, given_), first_indices(std::ssize(rows)), sides);
  return store_of(transform_->apply(encoded.matrix, context));
}

}  // namespace foldwise
