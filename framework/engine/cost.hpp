// Estimates the time of tasks before they run.
#pragma once

#include <map>

#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

struct Cost {
  Index fits = 0;                                ///< Includes the fits that a shortcut will serve.
  std::map<const Component*, double> seconds{};  ///< The time on one core, for each model.

  Cost& operator+=(const Cost& more);
  /// The same work, `times` over.
  [[nodiscard]] Cost operator*(Index times) const;
  [[nodiscard]] double total_seconds() const;
};

/// About how long one core takes for a task, by its model's own estimate if that gives one.
double expected_seconds(const Task& task, const Data& data, const TaskSettings& settings, const Services& services);

}  // namespace foldwise
