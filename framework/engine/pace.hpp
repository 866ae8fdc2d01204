#pragma once

#include <chrono>

#include "engine/cost.hpp"

namespace foldwise {

/// Estimates the time that a study has left. The plan says how much work each model has, in expected seconds, and the
/// tasks that have run say how far each model's estimate is off on this machine and these data.
class Pace {
 public:
  explicit Pace(const Cost& planned);

  /// Records `expected` seconds of work that is about to run. A model's total grows only once this exceeds the plan.
  void announce(const Component& model, double expected);
  /// Records finished work. `measured` is absent if the journal had the outcome, which says nothing about speed.
  void finish(const Component& model, double expected, std::optional<double> measured);

  /// Sets the share done, which never falls, and the seconds left. `elapsed` is the time since the first `announce`.
  void report(Progress& progress, double elapsed) const;
  void report(Progress& progress) const;

 private:
  /// One model's work in expected seconds. `timed` is the part of `finished` that really ran, and `measured` is the
  /// time that it took.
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
