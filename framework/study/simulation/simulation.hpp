// The trials of a simulation: each draws a training set, and sets what can be estimated from it beside the truth.
#pragma once

#include "study/simulation/contestants.hpp"
#include "study/simulation/truth.hpp"
#include "study/verdict/resampling.hpp"

namespace foldwise {

/// One candidate on one training set.
struct Observation {
  std::string failure{};
  Estimate estimate{};
  double risk = undefined;  ///< The true risk of the fit to the whole training set.
  /// This trial's value of what the estimator estimates. That is the true risk of a fit to as many rows as the splits
  /// train on, of the fits on the splits themselves, or of the fit to the whole set.
  double estimand = undefined;
  double divergence = undefined;
  std::vector<Rating> ratings{};  ///< One for each criterion.
};

/// The results of one trial.
struct Draw {
  std::vector<Observation> observations;  ///< Indexed up to Contestants::followed_count.
  std::vector<char> rejections;           ///< For each pair, 1 if the comparison told the two apart.
};

/// The study's data are the training sets, one after another, and then the fresh rows.
struct Simulation {
  const Study& study;
  Engine& engine;
  const Contestants& contestants;
  const Methods& methods;
  std::span<const NamedCriterion> criteria;
  std::span<const SimulateResult::Pair> pairs;
  const Truth& truth;
  Index rows;  ///< Of one training set.

  [[nodiscard]] std::span<const Index> training_set(Index trial) const {
    return study.problem.every_row().subspan(trial * rows, rows);
  }

  /// Runs `count` trials, from trial `first`. Adds each candidate's predictions to its entry in `decompositions`.
  std::vector<Draw> run(Index first, Index count, std::span<Decomposition> decompositions) const;
};

}  // namespace foldwise
