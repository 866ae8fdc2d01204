#include "pipeline/stepped_split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "pipeline/splicing.hpp"
#include "pipeline/step_columns.hpp"

namespace foldwise {
namespace {

void mark_gaps(const FeatureStore& cells, std::vector<Feature>& features) {
  const Matrix& matrix = cells.matrix();
  for (Index row = 0; row < matrix.rows; ++row) {
    const std::span<const double> values = matrix.is_sparse() ? matrix.entries(row).values : matrix.row(row);
    for (Index place = 0; place < std::ssize(values); ++place) {
      if (std::isnan(values[place]))
        features[matrix.is_sparse() ? matrix.entries(row).columns[place] : place].has_gaps = true;
    }
  }
}

/// If a made feature has the name of one that the step left alone, all the made ones get the step's label as a prefix.
void make_names_distinct(const std::vector<Feature>& earlier, const Indices& given, const std::string& label,
                         std::vector<Feature>& made) {
  std::unordered_set<std::string_view> taken;
  for (Index index = 0; index < std::ssize(earlier); ++index) {
    if (!std::ranges::binary_search(given, index)) taken.insert(earlier[index].name);
  }
  if (std::ranges::none_of(made, [&](const Feature& one) { return taken.contains(one.name); })) return;
  for (Feature& feature : made) feature.name = label + ':' + feature.name;
}

}  // namespace

SteppedSplit::SteppedSplit(const Data& data, std::span<const Index> training, std::span<const Index> test,
                           PipelineOptions options)
    : data_(data),
      options_(std::move(options)),
      training_(data, training),
      test_(data, test),
      rows_(data.rows(), training),
      test_sides_(data.schema.sides.empty() ? std::vector<double>() : data.sides.gather(test)) {}

Rows SteppedSplit::training_rows() const {
  Rows rows = rows_.view();
  if (!new_targets_.empty()) rows.targets = new_targets_;
  return rows;
}

void SteppedSplit::run(std::span<const StepUse> steps, const Setting& setting, const Context& context, bool strict) {
  for (const StepUse& use : steps) {
    const StepHandle step(Instance(*use.component, step_setting(use, setting), context));
    if (use.component->has(can::on_target)) {
      change_target(step, context);
      continue;
    }
    Indices given = given_features(use, step.instance().takes_sparse(), *training_.features);
    if (strict) require_features(use, data_, *training_.features, given);
    if (!given.empty()) change_features(step, use.label, given, context);
  }
}

void SteppedSplit::change_features(const StepHandle& step, const std::string& label, const Indices& given,
                                   const Context& context) {
  const auto [fitted, made] = FittedStep::fit(step, training_, given, training_rows(), options_, context);
  const FeatureStore made_test = test_.rows.empty() ? store_of(NewRows(0, made.width()))
                                                    : fitted.apply(test_.cells, test_.rows, test_sides(), context);
  std::vector<Feature> features = fitted.made_features();
  for (Feature& feature : features) feature.sparse = made.is_sparse();
  make_names_distinct(*training_.features, given, label, features);
  mark_gaps(made, features);
  mark_gaps(made_test, features);

  const auto after =
      std::make_shared<const std::vector<Feature>>(spliced(*training_.features, given, std::move(features)));
  training_ = {after, spliced(training_.cells, training_.rows, given, made), first_indices(training_.row_count())};
  test_ = {after, spliced(test_.cells, test_.rows, given, made_test), first_indices(test_.row_count())};
  steps_.push_back(fitted);
}

void SteppedSplit::change_target(const StepHandle& step, const Context& context) {
  const auto [fitted, made] = FittedStep::fit_to_target(step, data_.schema.target, training_rows(), options_, context);
  new_targets_ = made.column(0, first_indices(made.row_count()));
  if (std::ranges::any_of(new_targets_, [](double target) { return std::isnan(target); }))
    throw Failure(fmt::format("{} left a row without a target", step.instance().component().title()));
  // Quantiles survive an increasing transform of the target. Any other loss would be minimized in the wrong units.
  if (options_.loss && options_.loss->objective().family != LossObjective::Family::quantile) options_.loss.reset();
  steps_.push_back(fitted);
}

}  // namespace foldwise
