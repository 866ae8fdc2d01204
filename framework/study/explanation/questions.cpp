#include "study/explanation/questions.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "study/tuning/sampling.hpp"

namespace foldwise {
namespace {

constexpr Index most_effect_points = 12;
/// Fewer rows than this, as under leave-one-out, have too few values among themselves to be shuffled.
constexpr Index least_rows_to_shuffle = 10;

/// The questions that concern one split, as its test rows.
struct SplitQuestions {
  Split split;
  std::vector<Swap> swaps{};
  Indices counts{};  ///< Of the test rows, for each question.
};

SplitQuestions questions_on_split(const SampledSplit& sampled, Index first_position, Indices training,
                                  std::span<const Question> questions) {
  SplitQuestions on_split{{.training = std::move(training)}};
  for (const Question& question : questions) {
    const auto first = std::ranges::lower_bound(question.positions, first_position);
    const auto end = std::ranges::lower_bound(question.positions, first_position + std::ssize(sampled.rows));
    for (auto position = first; position != end; ++position) {
      on_split.split.test.push_back(sampled.rows[*position - first_position]);
      on_split.swaps.push_back({question.feature, question.donors[position - question.positions.begin()]});
    }
    on_split.counts.push_back(end - first);
  }
  return on_split;
}

}  // namespace

std::vector<SampledSplit> sample_splits(const Problem& problem, std::span<const Index> rows,
                                        std::span<const Split> splits, const Allowance& allowance) {
  Random random(problem.seed_for("explain"));
  // The splits of the first repeat test each row once. They are shuffled, since they may be in the order of time.
  Indices order = first_indices(std::ssize(splits));
  std::erase_if(order, [&](Index split) { return splits[split].auxiliary; });
  random.shuffle(order);
  std::ranges::stable_sort(order, {}, [&](Index split) { return splits[split].tag; });

  std::vector<SampledSplit> sample;
  std::vector<bool> is_taken(rows.size());
  Index total = 0;
  for (const Index split : order) {
    const Index taken = std::ssize(sample);
    if (taken == allowance.splits || (total >= allowance.rows && taken >= allowance.least_splits)) break;
    Indices fresh;
    for (const Index position : splits[split].test) {
      if (!is_taken[position]) fresh.push_back(rows[position]);
      is_taken[position] = true;
    }
    total += std::ssize(fresh);
    if (!fresh.empty()) sample.push_back({split, std::move(fresh)});
  }
  for (SampledSplit& one : sample) {
    random.shuffle(one.rows);
    if (total > allowance.rows) one.rows.resize(std::max<Index>(1, std::ssize(one.rows) * allowance.rows / total));
  }
  return sample;
}

Question shuffling(Index feature, std::span<const SampledSplit> sample, Random& random) {
  Question question{feature, {}, {}};
  bool has_small_split = false;
  for (const SampledSplit& one : sample) {
    Indices donors = one.rows;
    random.shuffle(donors);
    question.donors.insert(question.donors.end(), donors.begin(), donors.end());
    has_small_split |= std::ssize(donors) < least_rows_to_shuffle;
  }
  if (has_small_split) random.shuffle(question.donors);
  question.positions = first_indices(std::ssize(question.donors));
  return question;
}

Indices effect_donors(const Data& data, std::span<const Index> rows, Index feature) {
  const Feature& about = data.schema.features[feature];
  if (about.content == Content::text) return {};
  const auto value_of = [&](Index row) { return data.features.at(row, feature); };
  Indices sorted(rows.begin(), rows.end());
  std::erase_if(sorted, [&](Index row) { return std::isnan(value_of(row)); });
  std::ranges::stable_sort(sorted, {}, value_of);
  const auto distinct = [&](Indices rising) {
    const auto are_equal = [&](Index a, Index b) { return value_of(a) == value_of(b); };
    rising.erase(std::unique(rising.begin(), rising.end(), are_equal), rising.end());
    return rising;
  };
  Indices donors = distinct(sorted);
  if (std::ssize(donors) <= (about.categorical ? 1 : 2) * most_effect_points) return donors;
  if (about.categorical) {
    std::map<double, Index> counts;
    for (const Index row : sorted) ++counts[value_of(row)];
    std::ranges::stable_sort(donors, std::greater(), [&](Index row) { return counts[value_of(row)]; });
    donors.resize(most_effect_points);
    std::ranges::sort(donors, {}, value_of);
    return donors;
  }
  const auto quantiles_of = [&](const Indices& rising) {
    Indices points;
    for (Index point = 0; point < most_effect_points; ++point)
      points.push_back(rising[(2 * point + 1) * std::ssize(rising) / (2 * most_effect_points)]);
    return distinct(points);
  };
  // If a column is mostly one value, its quantiles coincide. The quantiles of its distinct values are used then.
  Indices points = quantiles_of(sorted);
  return std::ssize(points) >= most_effect_points / 2 ? points : quantiles_of(donors);
}

std::vector<PredictionStore> ask(const Study& study, Engine& engine, const Procedure& procedure,
                                 std::span<const Trial> trials, std::span<const Placement> placements,
                                 std::span<const SampledSplit> sample, std::span<const Question> questions,
                                 Index most_training_rows) {
  std::vector<SplitQuestions> by_split;
  std::vector<std::vector<SharedChoice>> choices;
  for (Index first_position = 0; const SampledSplit& sampled : sample) {
    const Placement& own = placements[sampled.split];
    const Indices training = gather<Index>(own.rows, own.split->training_rows(std::ssize(own.rows)));
    by_split.push_back(questions_on_split(sampled, first_position,
                                          sample_rows(study.problem, training, most_training_rows), questions));
    choices.push_back({trials[sampled.split].choice});
    first_position += std::ssize(sampled.rows);
  }
  std::vector<Placement> asked;
  for (const SplitQuestions& on_split : by_split)
    asked.push_back({study.problem.every_row(), &on_split.split, on_split.swaps});
  // The warnings of these fits have been given already.
  Diagnostics unreported(study.problem);
  const std::vector<Trial> answered =
      try_choices({study.problem, unreported}, engine, {&procedure, 1}, choices, asked).front();

  std::vector<PredictionStore> answers(questions.size());
  for (std::size_t split = 0; split < sample.size(); ++split) {
    if (answered[split].cell.failed()) throw Failure(answered[split].cell.details->failure);
    Index first = 0;
    for (std::size_t question = 0; question < questions.size(); ++question) {
      answers[question].append(answered[split].predictions().slice(first, by_split[split].counts[question]));
      first += by_split[split].counts[question];
    }
  }
  return answers;
}

}  // namespace foldwise
