#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "study/simulation/drawn_data.hpp"
#include "study/simulation/simulation.hpp"
#include "study/studies.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/workload.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The pairs to test: all of them for up to five candidates, and otherwise each candidate with the next.
std::vector<SimulateResult::Pair> pairs_of(Index candidates) {
  std::vector<SimulateResult::Pair> pairs;
  for (Index a = 0; a < candidates; ++a) {
    for (Index b = a + 1; b < std::min(candidates, candidates <= 5 ? candidates : a + 2); ++b) pairs.push_back({a, b});
  }
  return pairs;
}

template <class Value>
double mean_over(std::span<const Draw> draws, const Value& value) {
  double sum = 0;
  for (const Draw& draw : draws) sum += value(draw);
  return sum / static_cast<double>(draws.size());
}

/// A trial without an interval counts as one that does not cover.
void summarize(std::span<const Draw> draws, Index index, SimulateResult::Candidate& candidate) {
  const auto mean = [&](const auto& value) {
    return mean_over(draws, [&](const Draw& draw) { return value(draw.observations[index]); });
  };
  candidate.risk = mean([](const Observation& one) { return one.risk; });
  candidate.kl = mean([](const Observation& one) { return one.divergence; });
  candidate.error = mean([](const Observation& one) { return one.estimate.value; });
  for (std::size_t criterion = 0; criterion < candidate.criteria.size(); ++criterion) {
    candidate.criteria[criterion] = mean([&](const Observation& one) { return one.ratings[criterion].value; });
  }
  const double with_interval = mean([](const Observation& one) { return std::isnan(one.estimate.low) ? 0 : 1; });
  if (with_interval == 0) return;
  const double expected = mean([](const Observation& one) { return one.estimand; });
  candidate.interval_width = mean([](const Observation& one) {
                               return std::isnan(one.estimate.low) ? 0 : one.estimate.high - one.estimate.low;
                             }) /
                             with_interval;
  candidate.coverage = mean([&](const Observation& one) {
    const double estimand = one.estimate.estimand == Estimand::expected_risk ? expected : one.estimand;
    return one.estimate.low <= estimand && estimand <= one.estimate.high ? 1 : 0;
  });
}

/// The mean true risk of the candidate that has the best `value` in each trial, and how often each is picked. The rule
/// has no risk and no shares if in some trial it rates no candidate.
SimulateResult::Rule judge_rule(std::string name, const Contestants& contestants, std::span<const Draw> draws,
                                bool higher_is_better, const std::function<double(const Observation&)>& value) {
  SimulateResult::Rule rule{std::move(name), 0, std::vector<double>(contestants.count())};
  for (const Draw& draw : draws) {
    std::vector<Entry> entries;
    for (const Observation& one : std::span(draw.observations).first(contestants.count())) {
      const Index index = std::ssize(entries);
      entries.push_back(entry_of(contestants.procedure(index), contestants.info(index).setting,
                                 one.failure.empty() ? value(one) : undefined));
    }
    const Index pick = pick_best(entries, higher_is_better);
    if (pick < 0) return {rule.name};
    rule.risk += draw.observations[pick].risk / static_cast<double>(draws.size());
    rule.shares[pick] += 1 / static_cast<double>(draws.size());
  }
  return rule;
}

void reduce(const Simulation& simulation, std::span<const Draw> draws, std::span<const Decomposition> decompositions,
            SimulateResult& result) {
  for (Index index = 0; index < simulation.contestants.count(); ++index) {
    SimulateResult::Candidate& candidate =
        result.candidates.emplace_back(SimulateResult::Candidate{simulation.contestants.info(index)});
    candidate.criteria.assign(simulation.criteria.size(), undefined);
    const auto failed = std::find_if(draws.begin(), draws.end(),
                                     [&](const Draw& draw) { return !draw.observations[index].failure.empty(); });
    if (failed != draws.end()) {
      candidate.failure =
          fmt::format("in trial {}, {}", failed - draws.begin() + 1, failed->observations[index].failure);
      continue;
    }
    summarize(draws, index, candidate);
    decompositions[index].finish(candidate);
    result.estimand = estimand_name(draws.front().observations[index].estimate.estimand);
  }
  const auto choice_failed = [](const Draw& draw) { return !draw.observations.back().failure.empty(); };
  if (simulation.contestants.follows_choice() && std::ranges::none_of(draws, choice_failed))
    summarize(draws, simulation.contestants.count(), result.selection.emplace(SimulateResult::Candidate{}));
  result.rules.push_back(judge_rule("cross-validation", simulation.contestants, draws,
                                    simulation.study.problem.loss().has(can::higher_is_better),
                                    [](const Observation& one) { return one.estimate.value; }));
  for (const NamedCriterion& criterion : simulation.criteria) {
    const std::size_t index = result.criteria.size();
    result.criteria.push_back(criterion.info);
    result.rules.push_back(judge_rule(criterion.info.name, simulation.contestants, draws, criterion.higher_is_better,
                                      [&](const Observation& one) { return one.ratings[index].value; }));
  }
  for (std::size_t index = 0; index < result.comparisons.size(); ++index) {
    SimulateResult::Pair& pair = result.comparisons[index];
    pair.difference = result.candidates[pair.a].risk - result.candidates[pair.b].risk;
    if (!std::isnan(pair.difference))
      pair.rejections = mean_over(draws, [&](const Draw& draw) { return draw.rejections[index]; });
  }
}

}  // namespace

SimulateResult run_simulate(const SharedCatalog& catalog, const SimulateOptions& options) {
  if (options.rows < 2 || options.trials < 2 || options.test_rows < 1)
    throw InvalidInput(compose("[rows] and [trials] must each be at least 2, and [test-rows] at least 1."));
  const Services services{catalog.get(), options.study.run.cancel};
  const GeneratorHandle generator(catalog->configure("generator", options.generator, Call(services)));
  const auto data =
      draw_data(generator, services, options.study.seed, {options.rows, options.trials, options.test_rows});
  const Problem problem(catalog, *data, options.study);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  diagnostics.record_use(generator.component());

  const std::span<const Index> first_set = problem.every_row().first(options.rows);
  const OuterSplits outer = split_rows(study, first_set);
  const bool nested =
      !options.study.inner.empty() || !options.study.select.empty() || !options.study.search.empty() ||
      problem.loss().has(can::threshold) ||
      std::ranges::any_of(options.study.models, [&](const std::string& spec) { return names_blend(problem, spec); });
  const Contestants contestants(study,
                                plan_procedures(study, {.specs = line_up(study, nested),
                                                        .rows = first_set,
                                                        .smallest_training = outer.smallest_training(),
                                                        .lists_settings = !nested}),
                                nested);
  const Methods methods(study, outer);
  const std::vector<NamedCriterion> criteria = plan_criteria(study, SelectRule(study));
  const Truth truth(problem, generator, problem.every_row().last(options.test_rows));

  SimulateResult result{.generator = options.generator,
                        .trials = options.trials,
                        .bayes_risk = truth.bayes_risk(),
                        .comparisons = pairs_of(contestants.count())};
  const Resampling example(study, methods, outer, !result.comparisons.empty());
  example.describe(result.plan);
  const Index splits = std::ssize(example.splits());
  // Besides its splits, each trial has a fit for the true risk, one for the estimand, and one for the facts.
  Splits fitted(example.splits().begin(), example.splits().end());
  fitted.insert(fitted.end(), 3, fitted.front());
  const Cost cost = contestants.describe(first_set, fitted, result.plan) * options.trials;
  result.plan.fits = cost.fits;
  Engine engine = start_engine(study, workload_of(contestants.procedures(), options.rows + options.test_rows, cost));
  if (options.study.dry_run) {
    std::vector<Placement> placements;
    place(example.rows(), example.splits(), placements);
    contestants.rehearse(placements);
  } else {
    const Simulation simulation{study, engine, contestants, methods, criteria, result.comparisons, truth, options.rows};
    const Index batch =
        std::clamp<Index>(4'000'000 / (contestants.count() * (options.test_rows + splits * options.rows / 5)), 1, 32);
    std::vector<Decomposition> decompositions(contestants.count(), Decomposition(truth));
    std::vector<Draw> draws;
    for (Index first = 0; first < options.trials; first += batch) {
      for (Draw& draw : simulation.run(first, std::min(batch, options.trials - first), decompositions))
        draws.push_back(std::move(draw));
    }
    reduce(simulation, draws, decompositions, result);
  }
  finish(study, &engine, result);
  result.plan.shown_as_root = false;  // Bias, variance and noise add up only as squares.
  result.data.rows = options.rows;
  if (result.data.groups > 0) result.data.groups = unit_count(data->first_rows(options.rows));
  return result;
}

}  // namespace foldwise
