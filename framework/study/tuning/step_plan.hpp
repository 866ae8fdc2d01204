// Which steps go before which model, and the settings that they are to be tried with.
#pragma once

#include "pipeline/step_use.hpp"
#include "study/problem/study.hpp"

namespace foldwise {

/// The steps in front of one model, with their search. Copies share the parameters that the axes point to.
struct StepSearch {
  std::vector<StepUse> uses{};
  /// Under their qualified names, as are the values of the axes and of the settings.
  std::shared_ptr<const std::vector<Parameter>> parameters = std::make_shared<const std::vector<Parameter>>();
  std::vector<Axis> axes{};
  std::vector<Setting> settings{Setting{}};  ///< Every combination of the axes. Without steps, it is one empty setting.

  /// The pipeline's grid, from the model's own for each of those settings, or from one for them all.
  [[nodiscard]] Grid before(const Component& model, std::vector<Grid> grids) const;
};

/// A study's step options, checked against the catalog, the task and the names of its models.
class StepPlan {
 public:
  /// A `for` may name a model by its label. Any other of `model_names` stands for every model of that component. Throws
  /// InvalidInput.
  StepPlan(const Study& study, std::vector<std::string> labels, const std::vector<std::string>& model_names);

  /// The user's steps for that model, behind `text` and `calendar` for any text and dates that none of them takes.
  /// The baseline and a blend have none.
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
