// Which steps go before which model, and the settings that they are to be tried with.
#pragma once

#include "pipeline/step_use.hpp"
#include "study/problem/study.hpp"

namespace foldwise {

/// The steps in front of one model, with their search. Copies share the parameters that the axes point to.
struct StepSearch {
  std::vector<StepUse> uses{};
  /// The steps' parameters, each named by `qualified_name`. The axes and the settings use the same names.
  std::shared_ptr<const std::vector<Parameter>> parameters = std::make_shared<const std::vector<Parameter>>();
  std::vector<Axis> axes{};
  std::vector<Setting> settings{Setting{}};  ///< Every combination of the axes. Without steps, it is one empty setting.

  /// The grid of the steps and the model together. `grids` holds the model's own grid for each of `settings`, or one
  /// grid that serves them all.
  [[nodiscard]] Grid before(const Component& model, std::vector<Grid> grids) const;
};

/// A study's step options, checked against the catalog, the task and the names of its models.
class StepPlan {
 public:
  /// `labels` are those of the study's models, and `model_names` is all that a `for=` may list. A name there means the
  /// model with that label, or else every model of that component. Throws InvalidInput.
  StepPlan(const Study& study, std::vector<std::string> labels, const std::vector<std::string>& model_names);

  /// The steps for one model. If no step of the user's takes some text or date column, the default `text` or `calendar`
  /// step is put first for it. The baseline, a blend and a guest have no steps.
  [[nodiscard]] StepSearch search_for(const Component& model, const std::string& label) const;

 private:
  struct Entry {
    SearchSpace space;
    std::string label{};
    std::vector<std::string> on{};
    std::vector<std::string> models{};
  };

  [[nodiscard]] Entry parse(const std::string& text, const std::vector<std::string>& model_names) const;
  [[nodiscard]] std::vector<Entry> implied_by(const std::vector<Entry>& typed) const;

  Study study_;
  std::vector<std::string> labels_;
  std::vector<Entry> entries_;
};

/// For a report: `pca`, or `text on "subject" and "body"`.
std::string step_text(const StepUse& step);

}  // namespace foldwise
