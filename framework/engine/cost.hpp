// What tasks will take, known before they run.
#pragma once

#include <map>

#include "engine/task.hpp"
#include "registry/call.hpp"

namespace foldwise {

struct Cost {
  Index fits = 0;                                ///< Counting those that a shortcut shares.
  std::map<const Component*, double> seconds{};  ///< Of one core, for each model.

  Cost& operator+=(const Cost& more);
  /// The same work, `times` over.
  [[nodiscard]] Cost operator*(Index times) const;
  [[nodiscard]] double total_seconds() const;
};

/// About how long one core takes for a task, by its model's own estimate if that gives one.
double expected_seconds(const Task& task, const Data& data, const TaskSettings& settings, const Services& services);

}  // namespace foldwise
