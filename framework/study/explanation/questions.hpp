// What a model is asked in order to explain it: a sample of held-out rows, and copies of them with one value changed.
#pragma once

#include <foldwise/random.hpp>

#include "study/tuning/trials.hpp"

namespace foldwise {

/// Bounds the work of an explanation, by the shape of the data alone.
struct Allowance {
  Index rows;           ///< Held-out ones that are sampled.
  Index splits;         ///< On which the model is fitted again.
  Index least_splits;   ///< As far as there are any, so that the answer is not that of one fit.
  Index features;       ///< That are shuffled.
  Index predictions;    ///< For the importance. The effects take about as many again.
  Index training_rows;  ///< The most that a fit is given; 0 for no limit.
};

/// The held-out rows that are sampled from one split.
struct SampledSplit {
  Index split;  ///< Among the outer ones.
  Indices rows;
};

/// `rows` are of the data, and the splits are of those. No row is sampled twice.
std::vector<SampledSplit> sample_splits(const Problem& problem, std::span<const Index> rows,
                                        std::span<const Split> splits, const Allowance& allowance);

/// One change to some of the sampled rows.
struct Question {
  Index feature;
  Indices positions;  ///< Among the sampled rows of all the splits, end to end, in rising order.
  Indices donors;     ///< For each of those, the row of the data whose value of the feature it gets.
};

/// Gives every sampled row the value of another of its split.
Question shuffling(Index feature, std::span<const SampledSplit> sample, Random& random);

/// Rows among `rows` whose values of the feature are the points of its effect, in order. Free text has none.
Indices effect_donors(const Data& data, std::span<const Index> rows, Index feature);

/// Fits the model again on each sampled split, with the choice that it made there. Returns the predictions for each
/// question. Throws Failure if a fit fails.
std::vector<PredictionStore> ask(const Study& study, Engine& engine, const Procedure& procedure,
                                 std::span<const Trial> trials, std::span<const Placement> placements,
                                 std::span<const SampledSplit> sample, std::span<const Question> questions,
                                 Index most_training_rows);

}  // namespace foldwise
