#include "engine/runner.hpp"

#include <foldwise/abi/shortcuts.h>

#include <algorithm>
#include <chrono>

#include "pipeline/class_shares.hpp"
#include "pipeline/folds.hpp"
#include "pipeline/outputs.hpp"
#include "pipeline/pipeline.hpp"
#include "registry/handles.hpp"
#include "registry/model_handle.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

bool wants_only_predictions(const Task& task) { return !task.request.outputs.facts && !task.request.state; }

/// Shortcuts give only the test predictions of one ordinary fit for each cell, so the task must want no more than that.
bool suits_shortcuts(const Task& task) {
  return wants_only_predictions(task) && !task.request.fits_once && !task.request.labels_apart;
}

class TaskRun {
 public:
  TaskRun(const Task& task, const Data& data, const TaskSettings& settings, const Services& services)
      : task_(task),
        data_(data),
        settings_(settings),
        services_(services),
        loss_(as_loss(settings.loss)),
        asked_(outputs_to_ask(*task.model, task.request.outputs)),
        outcome_{std::ssize(task.settings), std::vector<FitCell>(task.cell_count())},
        filled_(task.cell_count()) {}

  TaskOutcome run() && {
    const std::optional<std::string> failure = attempt([&] {
      if (task_.request.preview) return run_preview();
      prepare();
      if (task_.request.fits_once) return run_once();
      if (may_use_folds(task_, data_, settings_)) try_shortcut(filled_, [&] { run_folds(); });
      parallel_blocks(std::ssize(task_.splits), 1 + std::ssize(task_.splits) / 1024, [&](Index first, Index end) {
        for (Index split = first; split < end; ++split) run_split(split);
      });
    });
    for (std::size_t cell = 0; cell < filled_.size(); ++cell) {
      if (filled_[cell] == 0) outcome_.cells[cell] = FitCell::failure(failure.value_or("it was not fitted"));
    }
    std::sort(outcome_.warnings.begin(), outcome_.warnings.end());
    outcome_.transient_failure = transient_failure_;
    return std::move(outcome_);
  }

 private:
  /// Runs `work`, and returns the reason if it fails.
  template <class Work>
  std::optional<std::string> attempt(const Work& work) {
    try {
      work();
      return std::nullopt;
    } catch (const Cancelled&) {
      services_.throw_if_cancelled();
      return "it reported a cancellation that nobody asked for";
    } catch (const std::bad_alloc&) {
      transient_failure_ = true;
      return "it ran out of memory";
    } catch (const std::exception& error) {
      return error.what();
    }
  }

  /// If a shortcut fails, all its cells are discarded, because which ones it had reached may depend on timing.
  template <class Work>
  void try_shortcut(std::span<char> filled, const Work& work) {
    if (attempt(work)) std::fill(filled.begin(), filled.end(), 0);
  }

  void prepare() {
    const Call call(services_);
    for (const Setting& setting : task_.settings)
      models_.emplace_back(Instance(*task_.model, model_setting(task_.steps, setting), call));
    tests_.reserve(task_.splits.size());
    for (const Split* split : task_.splits) tests_.emplace_back(data_.rows(), gather<Index>(task_.rows, split->test));
    if (task_.request.decides) class_shares_.emplace(data_.rows(), task_.rows);
  }

  /// Checks and scores predictions, and makes them a cell.
  void deliver(Index setting, Index split, Predictions given, FitCell::Details details, const Context& context) {
    const Rows test = tests_[split].view();
    const Request& request = task_.request;
    if (!asked_.scores) given.scores = {};
    if (!asked_.probabilities) given.probabilities = {};
    given.class_count = test.class_count();
    require_valid(given, test.count(), test.class_count(), asked_);

    const bool lacks_scores = request.outputs.scores && !asked_.scores;
    if (request.predictions || request.decides || lacks_scores) {
      details.predictions.append(given);
      if (lacks_scores) add_scores(details.predictions);
      if (class_shares_ && test.count() > 0) {
        apply_rule(loss_, {test.class_names, class_shares_->in_training(*task_.splits[split])}, details.predictions,
                   context);
      }
      given = details.predictions.view();
    }
    FitCell& cell = outcome_.at(split, setting) = {test.count() > 0 ? loss_.error(test, given, context) : undefined};
    if (!request.predictions) details.predictions = {};
    if (request.predictions || !wants_only_predictions(task_))
      cell.details = std::make_shared<const FitCell::Details>(std::move(details));
    filled_[split * outcome_.setting_count + setting] = 1;
  }

  /// A sink for the cells of a shortcut, whose split 0 is the task's `first_split`.
  CellSink sink_for(Index first_split, Index split_count, const Context& context) {
    return [this, first_split, split_count, context](Index setting, Index split, const Predictions& predictions) {
      if (setting < 0 || setting >= outcome_.setting_count || split < 0 || split >= split_count) {
        throw Failure("its shortcut put a cell that does not exist");
      }
      deliver(setting, first_split + split, predictions, {}, context);
    };
  }

  void keep_warnings(const Call& call) {
    const std::lock_guard lock(mutex_);
    for (std::string& warning : call.warnings()) outcome_.warnings.push_back(std::move(warning));
  }

  [[nodiscard]] PipelineOptions pipeline_options() const {
    return {.scale = settings_.scale,
            .for_new_rows = task_.request.state || !task_.swaps.empty(),
            .loss = loss_,
            .intake = intake_of(task_.model->description()),
            .takes_sparse = std::ranges::all_of(models_, &Instance::takes_sparse, &ModelHandle::instance)};
  }

  /// Runs the steps on one split. Their seed does not depend on the model, so the same steps give every model the same
  /// rows.
  [[nodiscard]] SteppedSplit stepped(std::span<const Index> training, std::span<const Index> test) {
    SteppedSplit split(data_, training, test, pipeline_options());
    if (task_.steps.empty()) return split;
    const Call call(services_, Digest().add(settings_.seed).add(std::string_view("steps")).add(training).seed());
    split.run(task_.steps, task_.settings.front(), call, task_.request.preview);
    keep_warnings(call);
    return split;
  }

  void run_preview() {
    FitCell::Details details;
    try {
      details.preview = preview_of(stepped(task_.rows, {}));
    } catch (const InvalidInput& refusal) {
      details = {.failure = refusal.what(), .refused = true};
    }
    std::ranges::fill(outcome_.cells, FitCell{undefined, std::make_shared<const FitCell::Details>(details)});
    std::ranges::fill(filled_, 1);
  }

  void run_folds() {
    const Call call(services_);
    fit_folds(data_, task_.rows, task_.splits, pipeline_options(), models_, asked_,
              sink_for(0, std::ssize(task_.splits), call), call);
    keep_warnings(call);
  }

  [[nodiscard]] std::uint64_t seed_for(std::span<const Index> training) const {
    return Digest().add(settings_.seed).add(task_.model->name()).add<Index>(training).seed();
  }

  /// For Request::fits_once.
  void run_once() {
    const Pipeline pipeline(stepped(task_.rows, task_.rows));
    const Call call(services_, seed_for(task_.rows));
    for (Index setting = 0; setting < outcome_.setting_count; ++setting) {
      const PredictionStore all =
          pipeline.fit(models_[setting], asked_, call).predict_encoded(pipeline.encoded_test(), asked_, call);
      for (Index split = 0; split < std::ssize(task_.splits); ++split)
        deliver(setting, split, PredictionStore::subset(all.view(), task_.splits[split]->test).view(), {}, call);
    }
    keep_warnings(call);
  }

  void run_split(Index split) {
    const std::span<char> filled = std::span(filled_).subspan(split * outcome_.setting_count, outcome_.setting_count);
    const auto open_cells = std::count(filled.begin(), filled.end(), 0);
    if (open_cells == 0) return;
    services_.throw_if_cancelled();
    const Indices training = gather<Index>(task_.rows, task_.splits[split]->training_rows(std::ssize(task_.rows)));
    const Indices test = task_.swaps.empty() ? gather<Index>(task_.rows, task_.splits[split]->test) : Indices();
    const Pipeline pipeline(stepped(training, test));
    const std::uint64_t seed = seed_for(training);

    if (open_cells > 1 && may_use_path(task_, settings_)) {
      try_shortcut(filled, [&] {
        const Call call(services_, seed);
        pipeline.path(models_, asked_, sink_for(split, 1, call), call);
        keep_warnings(call);
      });
    }
    for (Index setting = 0; setting < outcome_.setting_count; ++setting) {
      if (filled[setting] != 0) continue;
      services_.throw_if_cancelled();
      const Call call(services_, seed);
      if (const auto failure = attempt([&] { fit_plainly(setting, split, pipeline, call); })) {
        outcome_.at(split, setting) = FitCell::failure(*failure);
        filled[setting] = 1;
      }
      keep_warnings(call);
    }
  }

  /// Predicts the test rows. With swaps there are very many, so they are built and predicted a block at a time.
  [[nodiscard]] PredictionStore predict_test(const FittedPipeline& fitted, const Pipeline& pipeline, Outputs outputs,
                                             const Context& context) const {
    if (task_.swaps.empty()) return fitted.predict_encoded(pipeline.encoded_test(), outputs, context);
    const Indices all = gather<Index>(task_.rows, task_.splits.front()->test);
    const Index block =
        std::clamp<Index>(2'000'000 / data_.feature_count(), data_.features.is_sparse() ? 2000 : 50, 20'000);
    PredictionStore predictions;
    for (Index first = 0; first < std::ssize(all); first += block) {
      services_.throw_if_cancelled();
      const Index count = std::min(block, std::ssize(all) - first);
      const std::span<const Index> rows = std::span(all).subspan(first, count);
      const std::span<const Swap> swaps = task_.swaps.subspan(first, count);
      const Matrix::Sides sides = tests_.front().view().sides.from(first);
      predictions.append(
          (task_.model->guest() != nullptr
               ? fitted.predict_encoded(swapped_rows_for_guest(data_.features, rows, swaps).matrix(), outputs, context)
               : fitted.predict(swapped_rows(data_.features, rows, swaps), outputs, context, sides))
              .view());
    }
    return predictions;
  }

  void fit_plainly(Index setting, Index split, const Pipeline& pipeline, const Context& context) {
    const FittedPipeline fitted = pipeline.fit(models_[setting], asked_, context);
    PredictionStore predictions = predict_test(fitted, pipeline, asked_, context);
    if (task_.request.labels_apart) {
      const Outputs plain{.scores = asked_.scores};
      PredictionStore labels = predict_test(pipeline.fit(models_[setting], plain, context), pipeline, plain, context);
      labels.probabilities = std::move(predictions.probabilities);
      predictions = std::move(labels);
    }

    FitCell::Details details;
    if (asked_.facts) {
      details = {.coefficients = fitted.model().coefficients(), .behind_steps = !task_.steps.empty()};
      // Behind a step on the target, a likelihood or a noise variance is in the wrong units, so facts are left out.
      if (!changes_target(fitted.steps())) details.facts = fitted.model().facts();
      if (task_.request.state) details.scales = pipeline.scales_of(fitted, details.coefficients);
    }
    if (task_.request.state) details.state = std::make_shared<const PipelineState>(fitted.state());
    deliver(setting, split, predictions.view(), std::move(details), context);
  }

  const Task& task_;
  const Data& data_;
  const TaskSettings& settings_;
  const Services& services_;
  LossHandle loss_;
  Outputs asked_;
  std::vector<ModelHandle> models_;
  std::vector<RowSubset> tests_;
  std::optional<ClassShares> class_shares_;  ///< If the loss decides the labels.
  TaskOutcome outcome_;
  std::vector<char> filled_;
  std::atomic<bool> transient_failure_ = false;
  std::mutex mutex_;
};

}  // namespace

bool may_use_path(const Task& task, const TaskSettings& settings) {
  return settings.shortcuts && task.settings.size() > 1 && suits_shortcuts(task) && task.model->offers(FW_MODEL_PATH);
}

bool may_use_folds(const Task& task, const Data& data, const TaskSettings& settings) {
  return settings.shortcuts && suits_shortcuts(task) && task.splits.size() > 1 && task.steps.empty() &&
         task.model->offers(FW_MODEL_FOLDS) && may_share_folds(data, *task.model, task.splits);
}

TaskOutcome run_task(const Task& task, const Data& data, const TaskSettings& settings, const Services& services) {
  const auto started = std::chrono::steady_clock::now();
  TaskOutcome outcome = TaskRun(task, data, settings, services).run();
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return outcome;
}

}  // namespace foldwise
