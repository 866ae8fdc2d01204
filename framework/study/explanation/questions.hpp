// What a model is asked in order to explain it: a sample of held-out rows, and copies of them with one value changed.
#pragma once

#include <foldwise/random.hpp>

#include "study/tuning/trials.hpp"

namespace foldwise {

/// Bounds the work of an explanation, by the shape of the data alone.
struct Allowance {
  Index rows;           ///< Held-out rows to sample.
  Index splits;         ///< The most splits on which the model is refitted.
  Index least_splits;   ///< The fewest, if that many exist, so that the result is not that of one fit.
  Index features;       ///< The most features to shuffle.
  Index predictions;    ///< For the importance. The effects take about as many again.
  Index training_rows;  ///< The most that a fit is given; 0 for no limit.
};

/// The held-out rows that are sampled from one split.
struct SampledSplit {
  Index split;  ///< Its index among the outer splits.
  Indices rows;
};

/// Samples held-out rows, each at most once. `rows` are row numbers in the data, and the splits hold positions in them.
std::vector<SampledSplit> sample_splits(const Problem& problem, std::span<const Index> rows,
                                        std::span<const Split> splits, const Allowance& allowance);

/// Asks for the predictions of some sampled rows, after one feature's values have been replaced by those of other rows.
struct Question {
  Index feature;
  Indices positions;  ///< Among the sampled rows of all the splits, end to end, in rising order.
  Indices donors;     ///< For each of those, the row of the data whose value of the feature it gets.
};

/// A permutation of the feature within each split's sampled rows, or among all of them if some split has too few.
Question shuffling(Index feature, std::span<const SampledSplit> sample, Random& random);

/// The rows whose values of the feature are the grid of its partial dependence, sorted by value. A feature with many
/// values gets quantiles, or its commonest levels. Empty for free text.
Indices effect_donors(const Data& data, std::span<const Index> rows, Index feature);

/// Fits the model again on each sampled split, with the choice that it made there. Returns the predictions for each
/// question. Throws Failure if a fit fails.
std::vector<PredictionStore> ask(const Study& study, Engine& engine, const Procedure& procedure,
                                 std::span<const Trial> trials, std::span<const Placement> placements,
                                 std::span<const SampledSplit> sample, std::span<const Question> questions,
                                 Index most_training_rows);

}  // namespace foldwise
