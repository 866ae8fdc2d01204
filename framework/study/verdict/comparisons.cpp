#include "study/verdict/comparisons.hpp"

#include <algorithm>
#include <cmath>

#include "study/verdict/chance.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

/// Compares two models, whose names are in `pair`. `contrasts` is as for Resampling::compare. If the method gives a
/// p-value, the caller must adjust it and set `distinct`.
PairResult test_pair(const Resampling& resampling, const Scored& a, const Scored& b, const PairResult& pair,
                     const Call& call, Index contrasts = 1) {
  Difference found = resampling.compare(a, b, call, contrasts);

  // A method that gives no p-value and no interval returns the same empty result whether it finds the two alike or
  // cannot judge them. Only in the second case does it also warn.
  const bool has_judged = found.distinct || !std::isnan(found.p) || !std::isnan(found.low) || !found.extras.empty() ||
                          (is_testable(a) && is_testable(b) && call.warnings().empty());
  return {pair.a,    pair.b,     found.value,    {found.low, found.high}, found.p,
          undefined, has_judged, found.distinct, std::move(found.extras)};
}

/// The number of splits on which `a` has the higher error, minus the number on which `b` has. With one split, rows are
/// counted instead.
Index excess_of_higher(const Scored& a, const Scored& b) {
  const bool by_rows = a.errors.size() == 1 && !a.outcomes.front().losses.empty();
  const std::vector<double>& of_a = by_rows ? a.losses : a.errors;
  const std::vector<double>& of_b = by_rows ? b.losses : b.errors;
  Index excess = 0;
  for (std::size_t index = 0; index < of_a.size(); ++index)
    excess += of_a[index] > of_b[index] ? 1 : of_a[index] < of_b[index] ? -1 : 0;
  return excess;
}

/// Which model a significant test favours: 1 for `a`, -1 for `b`, or 0 for neither. A test without an interval, such as
/// the sign test, may count wins and ignore the mean. It favours neither model if the wins and the mean disagree.
int favoured(const Problem& problem, const PairResult& pair, const Scored& a, const Scored& b) {
  if (pair.difference == 0) return 0;
  if (std::isnan(pair.interval.low) && static_cast<double>(excess_of_higher(a, b)) * pair.difference < 0) return 0;
  return (pair.difference > 0) == problem.loss().has(can::higher_is_better) ? 1 : -1;
}

/// Whether one is a blend that gave all its weight to the other. A warning that their difference does not vary would
/// then only confuse.
bool is_blend_of_one(const ModelResult& a, const ModelResult& b) {
  return !(a.members.empty() && b.members.empty()) && a.split_errors == b.split_errors;
}

Index completed_count(const ModelScores& scored) {
  return std::ranges::count_if(scored, [](const std::optional<Scored>& one) { return one.has_value(); });
}

}  // namespace

Index position_of(const CompareResult& result, const std::string& name) {
  const auto found = std::find_if(result.models.begin(), result.models.end(),
                                  [&](const ModelResult& model) { return model.name == name; });
  return found == result.models.end() ? -1 : found - result.models.begin();
}

Index best_contestant(const Problem& problem, const CompareResult& result) {
  const bool higher_is_better = problem.loss().has(can::higher_is_better);
  Index best = -1;
  for (Index index = 0; index < std::ssize(result.models); ++index) {
    const ModelResult& model = result.models[index];
    if (!model.failure.empty() || model.name == result.baseline) continue;
    if (best < 0 || is_better(model.error, result.models[best].error, higher_is_better)) best = index;
  }
  return best;
}

void compare_pairs(const Study& study, const Resampling& resampling, const ModelScores& scored, CompareResult& result) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < scored.size(); ++a) {
    for (std::size_t b = a + 1; b < scored.size(); ++b) pairs.emplace_back(a, b);
  }
  result.comparisons.resize(pairs.size());
  std::vector<double> p(pairs.size());
  study.for_each(std::ssize(pairs), [&](Index index) {
    const auto [a, b] = pairs[index];
    PairResult& pair = result.comparisons[index] = {result.models[a].name, result.models[b].name};
    const Call call(study.problem.services(), study.problem.seed_for("compare"));
    if (scored[a] && scored[b]) pair = test_pair(resampling, *scored[a], *scored[b], pair, call);
    // If the pair got no interval, the warning is about that pair. Otherwise it is about the splits, and names no
    // models.
    if (!is_blend_of_one(result.models[a], result.models[b]))
      study.diagnostics.keep_warnings(call, std::isnan(pair.interval.low) ? pair.a + " against " + pair.b : "");
    p[index] = pair.p;
  });
  const std::vector<double> adjusted = holm_adjusted(p);
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    PairResult& pair = result.comparisons[index];
    if (!std::isnan(pair.p_adjusted = adjusted[index]))
      pair.distinct = pair.p_adjusted < 1 - study.problem.options().level;
  }
}

std::optional<PairResult> test_against_baseline(const Study& study, const Resampling& resampling,
                                                const ModelScores& scored, std::span<const Predictions> choosing,
                                                const CompareResult& result) {
  const Index baseline = position_of(result, result.baseline);
  if (baseline < 0 || !scored[baseline]) return std::nullopt;
  const Index best = best_contestant(study.problem, result);
  if (best < 0) return PairResult{result.baseline, result.baseline, 0, {}, 1, 1, true, false};

  std::optional<Scored> of_choosing;
  if (!choosing.empty()) {
    of_choosing.emplace(study.problem.loss(), resampling.comparing(), resampling.comparing_part(choosing),
                        Call(study.problem.services()));
  }
  const Scored& procedure = of_choosing ? *of_choosing : *scored[best];
  const Index contrasts = of_choosing ? 1 : completed_count(scored) - 1;  // The baseline is no contestant.
  const PairResult names{result.models[best].name, result.baseline};
  const auto test_against = [&](const Scored& rival) {
    // Its warnings would repeat those of the pairs.
    const Call call(study.problem.services(), study.problem.seed_for("compare"));
    PairResult pair = test_pair(resampling, procedure, rival, names, call, contrasts);
    if (!std::isnan(pair.p)) {
      pair.p = pair.p_adjusted = std::min(1.0, pair.p * static_cast<double>(contrasts));
      pair.distinct = pair.p < 1 - study.problem.options().level;
    }
    pair.distinct =
        pair.distinct && favoured(study.problem, pair, procedure, rival) > 0 && result.chosen != result.baseline;
    return pair;
  };
  PairResult pair = test_against(*scored[baseline]);
  const LossHandle& loss = study.problem.loss();
  if (!pair.distinct || !loss.has(can::per_set) || loss.has(can::auc)) return pair;

  const Chance chance(study.problem, resampling.comparing(), procedure);
  if (!is_better(chance.scored().value, scored[baseline]->value, loss.has(can::higher_is_better))) return pair;
  const PairResult against_chance = test_against(chance.scored());
  pair.p = pair.p_adjusted = std::max(pair.p, against_chance.p);
  pair.distinct = against_chance.distinct;
  return pair;
}

std::vector<std::string> best_set(const Problem& problem, const ModelScores& scored, const CompareResult& result) {
  const Index completed = completed_count(scored);
  const double one_sided_limit = (1 - problem.options().level) / static_cast<double>(std::max<Index>(completed - 1, 2));
  std::vector<bool> beaten(scored.size());
  for (const PairResult& pair : result.comparisons) {
    if (!(std::isnan(pair.p) ? pair.distinct : pair.p / 2 < one_sided_limit)) continue;
    const Index a = position_of(result, pair.a);
    const Index b = position_of(result, pair.b);
    if (const int side = favoured(problem, pair, *scored[a], *scored[b]); side != 0) beaten[side > 0 ? b : a] = true;
  }
  if (result.beats_baseline) beaten[position_of(result, result.baseline)] = result.beats_baseline->distinct;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < scored.size(); ++index) {
    if (scored[index] && !beaten[index]) names.push_back(result.models[index].name);
  }
  return names;
}

std::vector<double> holm_adjusted(std::span<const double> p) {
  Indices order = first_indices(std::ssize(p));
  std::erase_if(order, [&](Index index) { return std::isnan(p[index]); });
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return p[a] < p[b]; });
  std::vector<double> adjusted(p.size(), undefined);
  double largest = 0;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    largest = std::max(largest, static_cast<double>(order.size() - rank) * p[order[rank]]);
    adjusted[order[rank]] = std::min(1.0, largest);
  }
  return adjusted;
}

}  // namespace foldwise
