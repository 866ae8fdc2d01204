#include "engine/runner.hpp"

#include <foldwise/abi/shortcuts.h>

#include <algorithm>
#include <numeric>

#include "data/fold_matrix.hpp"
#include "engine/outputs.hpp"
#include "registry/handles.hpp"
#include "registry/model_handle.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

bool wants_only_predictions(const Task& task) { return !task.request.outputs.facts && !task.request.state; }

/// One split, as its models see it.
class Materialized {
 public:
  Materialized(const Data& data, std::span<const Index> training, std::span<const Index> test, Scale scale)
      : encoder_(data.schema.features, learn_preprocessing(data, training, scale)),
        rows_(data.rows(), training),
        test_is_training_(std::equal(training.begin(), training.end(), test.begin(), test.end())),
        values_((std::ssize(training) + (test_is_training_ ? 0 : std::ssize(test))) * encoder_.width()),
        training_{values_.data(), std::ssize(training), encoder_.width()},
        test_{values_.data() + (test_is_training_ ? 0 : training_.rows * training_.columns), std::ssize(test),
              encoder_.width()} {
    encoder_.encode(data.matrix(), training, values_.data());
    if (!test_is_training_) encoder_.encode(data.matrix(), test, values_.data() + training_.rows * training_.columns);
  }

  [[nodiscard]] TrainingSet training(Outputs outputs) const {
    return {training_, rows_.view(), encoder_.columns(), outputs};
  }
  [[nodiscard]] const Matrix& test() const { return test_; }

 private:
  Encoder encoder_;
  RowSubset rows_;
  bool test_is_training_;
  Buffer values_;
  Matrix training_;
  Matrix test_;
};

class TaskRun {
 public:
  TaskRun(const Task& task, const Data& data, const Ground& ground, const Services& services)
      : task_(task),
        data_(data),
        ground_(ground),
        services_(services),
        loss_(as_loss(ground.loss)),
        asked_(outputs_to_ask(*task.model, task.request.outputs)),
        outcome_{std::ssize(task.settings), std::vector<FitCell>(task.cell_count())},
        filled_(task.cell_count()) {}

  TaskOutcome run() && {
    const std::optional<std::string> failure = attempt([&] {
      prepare();
      if (may_use_folds(task_, data_, ground_)) try_shortcut(filled_, [&] { run_folds(); });
      parallel_blocks(std::ssize(task_.splits), 1 + std::ssize(task_.splits) / 1024, [&](Index first, Index end) {
        for (Index split = first; split < end; ++split) run_split(split);
      });
    });
    for (std::size_t cell = 0; cell < filled_.size(); ++cell) {
      if (filled_[cell] == 0) outcome_.cells[cell] = FitCell::failure(failure.value_or("it was not fitted"));
    }
    std::sort(outcome_.warnings.begin(), outcome_.warnings.end());
    outcome_.unlucky = unlucky_;
    return std::move(outcome_);
  }

 private:
  /// Why `work` failed, if it did.
  template <class Work>
  std::optional<std::string> attempt(const Work& work) {
    try {
      work();
      return std::nullopt;
    } catch (const Cancelled&) {
      services_.throw_if_cancelled();
      return "it reported a cancellation that nobody asked for";
    } catch (const std::bad_alloc&) {
      unlucky_ = true;
      return "it ran out of memory";
    } catch (const std::exception& error) {
      return error.what();
    }
  }

  /// If it fails, none of its cells is kept: which ones it had reached may depend on timing.
  template <class Work>
  void try_shortcut(std::span<char> filled, const Work& work) {
    if (attempt(work)) std::fill(filled.begin(), filled.end(), 0);
  }

  void prepare() {
    const Call call(services_);
    for (const Setting& setting : task_.settings) models_.emplace_back(Instance(*task_.model, setting, call));
    tests_.reserve(task_.splits.size());
    for (const Split* split : task_.splits) tests_.emplace_back(data_.rows(), gather<Index>(task_.rows, split->test));
    if (task_.request.decides) class_weights_ = class_weights(task_.rows);
  }

  [[nodiscard]] std::vector<double> class_weights(std::span<const Index> rows) const {
    const Rows all = data_.rows();
    std::vector<double> weights(all.class_count());
    for (const Index row : rows) weights[all.label(row)] += all.weight(row);
    return weights;
  }

  /// For the complement of the test rows by subtraction, which keeps leave-one-out linear.
  [[nodiscard]] std::vector<double> training_shares(const Split& split) const {
    std::vector<double> shares =
        class_weights(gather<Index>(task_.rows, split.training ? *split.training : split.test));
    if (!split.training) {
      std::transform(class_weights_.begin(), class_weights_.end(), shares.begin(), shares.begin(), std::minus<>());
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share = std::max(0.0, share / total);
    return shares;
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
      if (request.decides && test.count() > 0) {
        apply_rule(loss_, {test.class_names, training_shares(*task_.splits[split])}, details.predictions, context);
      }
      given = details.predictions.view();
    }
    FitCell& cell = outcome_.at(split, setting) = {test.count() > 0 ? loss_.error(test, given, context) : undefined};
    if (!request.predictions) details.predictions = {};
    if (request.predictions || !wants_only_predictions(task_))
      cell.details = std::make_shared<const FitCell::Details>(std::move(details));
    filled_[split * outcome_.setting_count + setting] = 1;
  }

  /// `splits` are the task's numbers for the splits that the shortcut knows as 0, 1...
  CellSink sink_for(std::span<const Index> splits, const Context& context) {
    return [this, splits, context](Index setting, Index split, const Predictions& predictions) {
      if (setting < 0 || setting >= outcome_.setting_count || split < 0 || split >= std::ssize(splits)) {
        throw Failure("its shortcut put a cell that does not exist");
      }
      deliver(setting, splits[split], predictions, {}, context);
    };
  }

  void keep_warnings(const Call& call) {
    const std::lock_guard lock(mutex_);
    for (std::string& warning : call.warnings()) outcome_.warnings.push_back(std::move(warning));
  }

  void run_folds() {
    const FoldMatrix matrix(data_, task_.rows, ground_.scale);
    Indices numbers;
    Splits served;
    for (Index split = 0; split < std::ssize(task_.splits); ++split) {
      if (!matrix.serves(*task_.splits[split])) continue;
      numbers.push_back(split);
      served.push_back(*task_.splits[split]);
    }
    if (served.empty()) return;
    const RowSubset rows(data_.rows(), task_.rows);
    const auto scaling = [&](Index split, std::span<double> offsets, std::span<double> scales) {
      matrix.scaling(served.at(split), offsets, scales);
    };
    const Call call(services_);
    ModelHandle::folds(models_, {{matrix.matrix(), rows.view(), matrix.columns(), asked_}, served, scaling},
                       sink_for(numbers, call), call);
    keep_warnings(call);
  }

  void run_split(Index split) {
    const std::span<char> filled = std::span(filled_).subspan(split * outcome_.setting_count, outcome_.setting_count);
    const auto open_cells = std::count(filled.begin(), filled.end(), 0);
    if (open_cells == 0) return;
    services_.throw_if_cancelled();
    const Indices training = gather<Index>(task_.rows, task_.splits[split]->training_rows(std::ssize(task_.rows)));
    const Materialized rows(data_, training, gather<Index>(task_.rows, task_.splits[split]->test), ground_.scale);
    const std::uint64_t seed = Digest().add(ground_.seed).add(task_.model->name()).add<Index>(training).seed();

    if (open_cells > 1 && may_use_path(task_, ground_)) {
      try_shortcut(filled, [&] {
        const Call call(services_, seed);
        ModelHandle::path(models_, rows.training(asked_), rows.test(), sink_for({&split, 1}, call), call);
        keep_warnings(call);
      });
    }
    for (Index setting = 0; setting < outcome_.setting_count; ++setting) {
      if (filled[setting] != 0) continue;
      services_.throw_if_cancelled();
      const Call call(services_, seed);
      if (const auto failure = attempt([&] { fit_plainly(setting, split, rows, call); })) {
        outcome_.at(split, setting) = FitCell::failure(*failure);
        filled[setting] = 1;
      }
      keep_warnings(call);
    }
  }

  void fit_plainly(Index setting, Index split, const Materialized& rows, const Context& context) {
    const std::unique_ptr<Fitted> fitted = models_[setting].fit(rows.training(asked_), context);
    PredictionStore predictions = unfilled_predictions(rows.test().rows, data_.class_count(), asked_);
    if (rows.test().rows > 0) fitted->predict(rows.test(), predictions.buffers(), context);

    FitCell::Details details;
    if (asked_.facts) details = {.facts = fitted->facts(), .coefficients = fitted->coefficients()};
    if (task_.request.state) details.state = saved_state(*fitted);
    deliver(setting, split, predictions.view(), std::move(details), context);
  }

  const Task& task_;
  const Data& data_;
  const Ground& ground_;
  const Services& services_;
  LossHandle loss_;
  Outputs asked_;
  std::vector<ModelHandle> models_;
  std::vector<RowSubset> tests_;
  std::vector<double> class_weights_;
  TaskOutcome outcome_;
  std::vector<char> filled_;
  std::atomic<bool> unlucky_ = false;
  std::mutex mutex_;
};

}  // namespace

bool may_use_path(const Task& task, const Ground& ground) {
  return ground.shortcuts && task.settings.size() > 1 && wants_only_predictions(task) &&
         task.model->offers(FW_MODEL_PATH);
}

bool may_use_folds(const Task& task, const Data& data, const Ground& ground) {
  const auto is_complement = [](const Split* split) { return !split->training; };
  return ground.shortcuts && wants_only_predictions(task) && task.splits.size() > 1 &&
         task.model->offers(FW_MODEL_FOLDS) && std::all_of(task.splits.begin(), task.splits.end(), is_complement) &&
         FoldMatrix::suits(data);
}

TaskOutcome run_task(const Task& task, const Data& data, const Ground& ground, const Services& services) {
  return TaskRun(task, data, ground, services).run();
}

}  // namespace foldwise
