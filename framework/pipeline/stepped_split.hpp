#pragma once

#include "pipeline/fitted_step.hpp"
#include "pipeline/step_use.hpp"

namespace foldwise {

/// The rows of one split as they pass through the steps. Each step is fitted to the training rows, and only then
/// applied to the test rows, whose targets it never sees.
class SteppedSplit {
 public:
  /// Starts with the rows as the data have them. `data` must outlive it.
  SteppedSplit(const Data& data, std::span<const Index> training, std::span<const Index> test, PipelineOptions options);

  /// Fits the steps in their order, with their values in the pipeline's `setting`.
  ///
  /// The columns that an earlier step leaves may depend on the training rows, so a step that finds none to work on is
  /// skipped. If `strict`, that throws InvalidInput, as does any column of an `on` that the step cannot be given.
  void run(std::span<const StepUse> steps, const Setting& setting, const Context& context, bool strict = false);

  [[nodiscard]] const std::vector<FittedStep>& steps() const { return steps_; }
  /// The loss is absent if a step has transformed the target, unless it is a quantile loss.
  [[nodiscard]] const PipelineOptions& options() const { return options_; }
  [[nodiscard]] const Frame& training() const { return training_; }
  [[nodiscard]] const Frame& test() const { return test_; }
  /// The targets are those that the steps have left.
  [[nodiscard]] Rows training_rows() const;
  [[nodiscard]] Matrix::Sides test_sides() const { return {rows_.view().sides.columns, test_sides_.data()}; }

 private:
  void change_features(const StepHandle& step, const std::string& label, const Indices& given, const Context& context);
  void change_target(const StepHandle& step, const Context& context);

  const Data& data_;
  PipelineOptions options_;
  Frame training_;
  Frame test_;
  RowSubset rows_;
  std::vector<double> new_targets_;  ///< Empty until a step changes them.
  std::vector<double> test_sides_;
  std::vector<FittedStep> steps_;
};

}  // namespace foldwise
