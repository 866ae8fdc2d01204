#pragma once

#include <chrono>

#include "engine/cost.hpp"

namespace foldwise {

/// Estimates the time that a study has left. The plan says how much work each model has, in expected seconds, and the
/// tasks that have run say how far each model's estimate is off on this machine and these data.
class Pace {
 public:
  explicit Pace(const Cost& planned);

  /// Some work is about to run. It counts beside the plan only where that is exceeded.
  void announce(const Component& model, double expected);
  /// `measured` is absent for work that the journal had, which says nothing of the pace.
  void finish(const Component& model, double expected, std::optional<double> measured);

  /// Sets the share done, which never falls, and the seconds left once that much time has passed.
  void report(Progress& progress, double elapsed) const;
  void report(Progress& progress) const;

 private:
  /// All but the last are expected seconds.
  struct Account {
    double planned = 0;
    double announced = 0;
    double finished = 0;
    double timed = 0;
    double measured = 0;
  };

  std::map<const Component*, Account> accounts_;
  std::optional<std::chrono::steady_clock::time_point> started_;
};

}  // namespace foldwise
