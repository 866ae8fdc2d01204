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
  bool state = false;  ///< Send all that the fit learned, for a saved model.
  /// Fit once to all the task's rows, test rows included, and score that fit on every split. This leaks on purpose, and
  /// only the baseline uses it; see docs/verdict.md.
  bool fits_once = false;
  /// Take the labels and the scores from a second fit without probabilities. Asking for probabilities can change a
  /// model's labels, and a metric that needs them must not change the study's loss.
  bool labels_apart = false;
  /// Fit only the steps, and describe what they leave for the model. A step that lacks its columns is then refused.
  bool preview = false;
};

/// One model behind its steps, with each of its settings on each of its splits. It borrows all that it points to.
struct Task {
  const Component* model;
  std::span<const Setting> settings;
  std::span<const Index> rows;           ///< Rows of the data. The splits' indices are positions in this list.
  std::span<const Split* const> splits;  ///< A split without test rows is fitted but not scored.
  Request request;
  std::span<const StepUse> steps{};
  double row_bytes = 0;           ///< An estimate of the memory that a fit needs for each row.
  InputShape input{};             ///< An estimate of the model's input, for the estimate of its time.
  std::span<const Swap> swaps{};  ///< Empty, or one for each test row of the task's only split.

  [[nodiscard]] Index cell_count() const { return std::ssize(settings) * std::ssize(splits); }
};

inline std::vector<const Split*> pointers_to(std::span<const Split> splits) {
  std::vector<const Split*> pointers;
  pointers.reserve(splits.size());
  for (const Split& split : splits) pointers.push_back(&split);
  return pointers;
}

/// The result of one setting on one split. Most cells hold only an error, so all else is behind a pointer.
struct FitCell {
  struct Details {
    std::string failure{};
    PredictionStore predictions{};
    NamedNumbers facts{};
    NamedNumbers coefficients{};
    CoefficientScales scales{};  ///< Set only if both facts and state were requested.
    std::shared_ptr<const PipelineState> state{};
    std::optional<Preview> preview{};
    bool refused = false;       ///< The preview failed because of the data or the options, and not a faulty step.
    bool behind_steps = false;  ///< The model had steps, and `facts` do not count what those learned.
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
  std::vector<FitCell> cells{};  ///< In row-major order: one row for each split.
  std::vector<std::string> warnings{};
  /// A crash, a timeout or a lack of memory, which may not happen again. Such an outcome is not journalled.
  bool transient_failure = false;
  double seconds = 0;  ///< How long the task took.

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
