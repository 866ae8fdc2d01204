#include "engine/cost.hpp"

#include <cmath>

#include "engine/runner.hpp"
#include "registry/model_handle.hpp"

namespace foldwise {
namespace {

// Rough times on one core. The first four are for each entry of the matrix that a model is given.
constexpr double seconds_to_encode = 3e-9;
constexpr double seconds_of_dense_step = 3e-8;
constexpr double seconds_of_sparse_step = 2e-7;  // Mostly the time to split text into words.
constexpr double seconds_of_unknown_fit = 1e-7;
constexpr double seconds_to_score_a_row = 1e-8;
constexpr double seconds_of_any_cell = 2e-6;

/// Configures the task's settings, grouped into consecutive runs that share one fit of the steps.
std::vector<std::vector<ModelHandle>> models_by_steps(const Task& task, const Services& services) {
  const Call call(services);
  std::vector<std::vector<ModelHandle>> runs;
  const Setting* previous = nullptr;
  for (const Setting& setting : task.settings) {
    if (previous == nullptr || !have_same_steps(task.steps, *previous, setting)) runs.emplace_back();
    previous = &setting;
    try {
      runs.back().emplace_back(Instance(*task.model, model_setting(task.steps, setting), call));
    } catch (const std::runtime_error&) {
      // The fits of this setting will fail at once, so they take no time. The error is reported then.
    }
  }
  std::erase_if(runs, [](const std::vector<ModelHandle>& run) { return run.empty(); });
  return runs;
}

double seconds_to_fit(std::span<const ModelHandle> models, const fw_fit_size& work, bool by_path) {
  double seconds = 0;
  for (std::size_t first = 0, count = by_path ? models.size() : 1; first < models.size(); first += count)
    seconds += ModelHandle::seconds(models.subspan(first, count), work);
  if (!std::isnan(seconds)) return seconds;
  return seconds_of_unknown_fit * static_cast<double>(std::ssize(models) * work.rows) * work.entries;
}

double seconds_around_fits(const Task& task, const fw_fit_size& work, Index settings) {
  const double of_step = task.input.sparse ? seconds_of_sparse_step : seconds_of_dense_step;
  const double of_cell = seconds_to_encode + static_cast<double>(task.steps.size()) * of_step;
  return of_cell * static_cast<double>(work.rows + work.test_rows) * work.entries +
         static_cast<double>(settings) *
             (seconds_of_any_cell + seconds_to_score_a_row * static_cast<double>(work.test_rows));
}

}  // namespace

Cost& Cost::operator+=(const Cost& more) {
  fits += more.fits;
  for (const auto& [model, time] : more.seconds) seconds[model] += time;
  return *this;
}

Cost Cost::operator*(Index times) const {
  Cost all{fits * times, seconds};
  for (auto& [model, time] : all.seconds) time *= static_cast<double>(times);
  return all;
}

double Cost::total_seconds() const {
  double total = 0;
  for (const auto& [model, time] : seconds) total += time;
  return total;
}

double expected_seconds(const Task& task, const Data& data, const TaskSettings& settings, const Services& services) {
  const Index splits = std::ssize(task.splits);
  fw_fit_size work{
      sizeof(fw_fit_size), 0, 0, task.input.columns, 0, data.class_count(), bridge::to_c(task.request.outputs)};
  for (const Split* split : task.splits) {
    work.rows += split->training_count(std::ssize(task.rows));
    work.test_rows += std::ssize(split->test);
  }
  work.rows /= splits;
  work.test_rows /= splits;

  double seconds = 0;
  for (const std::vector<ModelHandle>& models : models_by_steps(task, services)) {
    const bool is_sparse = task.input.sparse && models.front().instance().takes_sparse();
    work.entries = is_sparse ? task.input.entries : static_cast<double>(work.columns);
    const auto on_one_split = [&](const fw_fit_size& size) {
      return seconds_around_fits(task, size, std::ssize(models)) +
             (task.request.preview ? 0 : seconds_to_fit(models, size, may_use_path(task, settings)));
    };
    // With `folds` or `fits_once`, only the first split pays for all the rows. Each other pays for its test rows.
    fw_fit_size update = work;
    update.rows = std::max<Index>(work.test_rows, 1);
    const bool shares_rows = task.request.fits_once || may_use_folds(task, data, settings);
    seconds += on_one_split(work) + static_cast<double>(splits - 1) * on_one_split(shares_rows ? update : work);
  }
  return seconds;
}

}  // namespace foldwise
