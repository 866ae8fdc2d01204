#include "pipeline/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "pipeline/encoder.hpp"
#include "pipeline/fold_matrix.hpp"
#include "pipeline/moments.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

double mean_weight(const Data& data, std::span<const Index> rows) {
  if (data.weights.empty()) return 1;
  double sum = 0;
  for (const Index row : rows) sum += data.weights[row];
  return sum / static_cast<double>(rows.size());
}

bool are_consecutive(std::span<const Index> rows) {
  return std::adjacent_find(rows.begin(), rows.end(), [](Index row, Index next) { return next != row + 1; }) ==
         rows.end();
}

}  // namespace

Pipeline::Pipeline(const Data& data, std::span<const Index> training, std::span<const Index> test,
                   const PipelineOptions& options)
    : encoder_(std::make_shared<const Encoder>(
          data.schema.features,
          learn_preprocessing(data, training, options.scale, options.for_new_rows, options.intake))),
      rows_(data.rows(), training),
      loss_(options.loss) {
  if (options.intake.scattered_rows && encoder_->only_copies(data, training)) {
    point_at_rows(data, training, test);
  } else {
    encode_rows(data, training, test);
  }
}

void Pipeline::encode_rows(const Data& data, std::span<const Index> training, std::span<const Index> test) {
  const Index width = encoder_->width();
  const bool tests_itself = std::equal(training.begin(), training.end(), test.begin(), test.end());
  const Index test_start = tests_itself ? 0 : std::ssize(training);
  values_ = Buffer((test_start + std::ssize(test)) * width);
  training_ = {values_.data(), std::ssize(training), width};
  test_ = {values_.data() + test_start * width, std::ssize(test), width};
  encoder_->encode(data.features, training, values_.data());
  if (!tests_itself) encoder_->encode(data.features, test, values_.data() + test_start * width);
}

void Pipeline::point_at_rows(const Data& data, std::span<const Index> training, std::span<const Index> test) {
  const Matrix& raw = data.features.matrix();
  row_values_.reserve(training.size());
  for (const Index row : training) row_values_.push_back(raw.row(row).data());
  training_ = {nullptr, std::ssize(training), raw.columns};
  // A model predicts from a matrix, which the rows of a fit to the whole data already are.
  if (std::equal(training.begin(), training.end(), test.begin(), test.end()) && are_consecutive(test)) {
    test_ = raw.slice(test.front(), std::ssize(test));
    return;
  }
  values_ = Buffer(std::ssize(test) * raw.columns);
  test_ = {values_.data(), std::ssize(test), raw.columns};
  encoder_->encode(data.features, test, values_.data());
}

TrainingSet Pipeline::training_set(Outputs outputs) const {
  return {training_, rows_.view(), encoder_->columns(), outputs, loss_, row_values_};
}

FittedPipeline Pipeline::fit(const ModelHandle& model, Outputs outputs, const Context& context) const {
  return {encoder_, model, model.fit(training_set(outputs), context), rows_.view().class_shares()};
}

void Pipeline::path(std::span<const ModelHandle> models, Outputs outputs, const CellSink& cells,
                    const Context& context) const {
  ModelHandle::path(models, training_set(outputs), test_, cells, context);
}

bool may_share_folds(const Data& data, Intake intake) {
  const auto& features = data.schema.features;
  return !intake.any() && std::none_of(features.begin(), features.end(),
                                       [](const Feature& one) { return one.has_gaps && !one.categorical; });
}

void fit_folds(const Data& data, std::span<const Index> rows, std::span<const Split* const> splits,
               const PipelineOptions& options, std::span<const ModelHandle> models, Outputs outputs,
               const CellSink& cells, const Context& context) {
  const FoldMatrix matrix(data, rows, options.scale);
  Indices numbers;
  Splits served;
  for (Index split = 0; split < std::ssize(splits); ++split) {
    if (!matrix.serves(*splits[split])) continue;
    numbers.push_back(split);
    served.push_back(*splits[split]);
  }
  if (served.empty()) return;
  const RowSubset subset(data.rows(), rows);
  enum class Scaling : char { unknown, suffices, falls_short };
  std::vector<std::atomic<Scaling>> scalings(served.size());
  const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
    scalings.at(split) = matrix.scaling(served.at(split), offsets, scales) ? Scaling::suffices : Scaling::falls_short;
  };
  // The model knows the served splits as 0, 1... A number that is none of them is passed on as -1.
  const CellSink renumbered = [&](Index setting, Index split, const Predictions& predictions) {
    if (split < 0 || split >= std::ssize(numbers)) return cells(setting, -1, predictions);
    if (scalings[split] == Scaling::unknown) {
      std::vector<double> unused(2 * matrix.columns().size());
      scaling(split, std::span(unused).first(unused.size() / 2), std::span(unused).last(unused.size() / 2));
    }
    if (scalings[split] == Scaling::suffices) cells(setting, numbers[split], predictions);
  };
  ModelHandle::folds(models,
                     {{matrix.matrix(), subset.view(), matrix.columns(), outputs, options.loss}, served, scaling},
                     renumbered, context);
}

std::string obstacle_to_folds(const Data& data) {
  for (const Feature& feature : data.schema.features) {
    if (feature.has_gaps && !feature.categorical) return in_quotes(feature.name) + " has missing values";
    if (std::ssize(feature.levels) + (feature.has_gaps ? 1 : 0) > most_levels)
      return fmt::format("{} has more than {} levels", in_quotes(feature.name), most_levels);
  }
  return {};
}

void forget_unseen(const Data& data, std::span<const Index> training, Schema& schema, Preprocessing& learned) {
  for (Index index = 0; index < data.feature_count(); ++index) {
    Feature& feature = schema.features[index];
    if (feature.has_gaps) {
      const std::vector<double> cells = data.features.column(index, training);
      feature.has_gaps = std::any_of(cells.begin(), cells.end(), [](double cell) { return std::isnan(cell); });
    }
    if (!feature.categorical) continue;
    const Indices counts = slot_counts(data, training, index);
    const std::vector<std::string> levels = std::exchange(feature.levels, {});
    Indices& columns = learned.codings.empty() ? learned.one_hots[index].columns : learned.codings[index].codes;
    Indices kept{columns.front()};
    for (std::size_t slot = 1; slot < counts.size(); ++slot) {
      if (counts[slot] == 0) continue;
      feature.levels.push_back(levels[slot - 1]);
      kept.push_back(columns[slot]);
    }
    columns = std::move(kept);
  }
}

DataSummary summarize_rows(const Data& data, std::span<const Index> rows, Scale scale, Index smallest_training,
                           Intake intake) {
  // Scale::none finds the variances of the numbers as they are, which an unscaled intake would skip.
  const Encoder encoder(data.schema.features,
                        learn_preprocessing(data, rows, intake.unscaled ? Scale::none : scale, false,
                                            {.gaps = intake.gaps, .categories = intake.categories}));
  const double no_fill = 0;
  const Moments targets({data.targets.data(), data.row_count(), 1}, rows, {&no_fill, 1});
  return {sizeof(DataSummary),
          smallest_training,
          encoder.width(),
          data.class_count(),
          encoder.preprocessing().summed_variance,
          std::sqrt(targets.variance(0)),
          mean_weight(data, rows)};
}

Index most_encoded_columns(const Data& data, Intake intake) {
  if (intake.categories) return data.feature_count();
  Index width = 0;
  for (const Feature& feature : data.schema.features) {
    const Index levels = std::ssize(feature.levels) + (feature.has_gaps ? 1 : 0);
    width += levels <= 2 ? 1 : std::min(levels, most_levels + 1);
  }
  return width;
}

bool never_copies_rows(const Data& data, Intake intake) {
  // A training set that lacks one level of a category has other codes than the data.
  const auto stays = [&](const Feature& one) { return !one.categorical && (intake.gaps || !one.has_gaps); };
  return intake.scattered_rows && intake.unscaled &&
         std::all_of(data.schema.features.begin(), data.schema.features.end(), stays);
}

}  // namespace foldwise
