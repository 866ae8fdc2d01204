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
  double risk = undefined;  ///< Of the fit to the whole training set.
  /// What this training set contributes to the estimand: the risk of a fit of the size, or on the splits, that it is
  /// about.
  double estimand = undefined;
  double divergence = undefined;
  std::vector<Rating> ratings{};  ///< One a criterion.
};

struct Draw {
  std::vector<Observation> observations;  ///< One for each that the contestants follow.
  std::vector<char> rejections;           ///< One a pair.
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

  /// Runs `count` trials, and adds their predictions to the decompositions, one a candidate.
  std::vector<Draw> run(Index first, Index count, std::span<Decomposition> decompositions) const;
};

}  // namespace foldwise
