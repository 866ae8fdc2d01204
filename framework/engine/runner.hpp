#pragma once

#include "data/data.hpp"
#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

/// Runs one task in this process. The model's shortcuts fill what cells they can, and ordinary fits fill the rest. All
/// the task's settings must give the steps the same values, since the steps are fitted once for each split. A fit that
/// fails gives a failed cell; only Cancelled is thrown.
TaskOutcome run_task(const Task& task, const Data& data, const TaskSettings& settings, const Services& services);

/// Whether the task's cells may come from `path`, or from `folds`.
bool may_use_path(const Task& task, const TaskSettings& settings);
bool may_use_folds(const Task& task, const Data& data, const TaskSettings& settings);

}  // namespace foldwise
