#pragma once

#include "pipeline/fitted_step.hpp"
#include "pipeline/step_use.hpp"

namespace foldwise {

/// The rows of one split on their way through the steps. Each step is fitted to the training rows, and only then meets
/// the test rows, whose targets it never sees.
class SteppedSplit {
 public:
  /// Before any step. `data` must outlive it.
  SteppedSplit(const Data& data, std::span<const Index> training, std::span<const Index> test, PipelineOptions options);

  /// Fits the steps in their order, with their values in the pipeline's `setting`.
  ///
  /// What an earlier step leaves may depend on the training rows. So a step that finds none of its columns is passed
  /// over, unless this is `strict`: InvalidInput then names any column of an `on` that it cannot be given.
  void run(std::span<const StepUse> steps, const Setting& setting, const Context& context, bool strict = false);

  [[nodiscard]] const std::vector<FittedStep>& steps() const { return steps_; }
  /// Without the loss, if a step on the target has made it mean something else.
  [[nodiscard]] const PipelineOptions& options() const { return options_; }
  [[nodiscard]] const Frame& training() const { return training_; }
  [[nodiscard]] const Frame& test() const { return test_; }
  /// With the targets that the steps have left.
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
