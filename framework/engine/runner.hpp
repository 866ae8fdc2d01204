#pragma once

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

/// Runs one task in this process: through the shortcuts as far as they go, and through the plain loop for the rest.
/// Its settings must give the steps the same values, since those are fitted once a split for all of them.
/// A fit that fails makes a failed cell; only Cancelled is thrown.
TaskOutcome run_task(const Task& task, const Data& data, const TaskSettings& settings, const Services& services);

/// Whether the task's cells may come from `path`, or from `folds`.
bool may_use_path(const Task& task, const TaskSettings& settings);
bool may_use_folds(const Task& task, const Data& data, const TaskSettings& settings);

}  // namespace foldwise
