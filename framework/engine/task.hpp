// The plain data that passes between studies and executors.
#pragma once

#include <foldwise/host/options.hpp>
#include <foldwise/named_numbers.hpp>
#include <foldwise/predictions.hpp>
#include <foldwise/split.hpp>
#include <memory>

#include "pipeline/coefficient_scales.hpp"
#include "pipeline/preview.hpp"
#include "pipeline/swaps.hpp"

namespace foldwise {

/// What to send back for each fit, besides its error.
struct Request {
  Outputs outputs{};
  bool decides = false;  ///< The loss's decision rule gives the labels.
  bool predictions = false;
  bool state = false;  ///< All that the fit learned, for a saved model.
  /// One fit to all the task's rows, test rows too, predicts for every split. Only the baseline may be so flattered.
  bool fits_once = false;
  /// The labels and the scores come from a further fit without probabilities, so that those cannot change them.
  bool labels_apart = false;
  /// Only the steps are fitted, and the cell says what they leave for the model. They must find all their columns.
  bool preview = false;
};

/// One model behind its steps, with each of its settings on each of its splits. It borrows all that it points to.
struct Task {
  const Component* model;
  std::span<const Setting> settings;
  std::span<const Index> rows;           ///< Of the data; the splits are of these.
  std::span<const Split* const> splits;  ///< One with no test rows is only fitted.
  Request request;
  std::span<const StepUse> steps{};
  double row_bytes = 0;           ///< About the memory that a fit takes for each of its rows.
  InputShape input{};             ///< About what the model is given, for the estimate of its time.
  std::span<const Swap> swaps{};  ///< Empty, or else one for each test row of its one split.

  [[nodiscard]] Index cell_count() const { return std::ssize(settings) * std::ssize(splits); }
};

inline std::vector<const Split*> pointers_to(std::span<const Split> splits) {
  std::vector<const Split*> pointers;
  pointers.reserve(splits.size());
  for (const Split& split : splits) pointers.push_back(&split);
  return pointers;
}

/// One setting on one split. Most are only a number, so the rest is kept apart.
struct FitCell {
  struct Details {
    std::string failure{};
    PredictionStore predictions{};
    NamedNumbers facts{};
    NamedNumbers coefficients{};
    CoefficientScales scales{};  ///< Only of a fit that is asked for both its facts and its state.
    std::shared_ptr<const PipelineState> state{};
    std::optional<Preview> preview{};
    bool refused = false;       ///< The failure of a preview lies in the data or the options, and not in a step.
    bool behind_steps = false;  ///< The facts are those of the model alone, and not of all that was learned.
  };

  double error = undefined;
  std::shared_ptr<const Details> details{};

  [[nodiscard]] bool failed() const { return details && !details->failure.empty(); }
  static FitCell failure(std::string reason) {
    return {undefined, std::make_shared<const Details>(Details{.failure = std::move(reason)})};
  }
};

struct TaskOutcome {
  Index setting_count = 0;
  std::vector<FitCell> cells{};  ///< Split after split.
  std::vector<std::string> warnings{};
  /// A crash, a timeout or a want of memory struck, which another try may be spared.
  bool unlucky = false;
  double seconds = 0;  ///< That it took.

  [[nodiscard]] const FitCell& at(Index split, Index setting) const { return cells[split * setting_count + setting]; }
  [[nodiscard]] FitCell& at(Index split, Index setting) { return cells[split * setting_count + setting]; }
};

/// What all the tasks of a study share, besides the data.
struct TaskSettings {
  Instance loss;
  Scale scale;
  std::uint64_t seed;
  bool shortcuts;
};

}  // namespace foldwise
