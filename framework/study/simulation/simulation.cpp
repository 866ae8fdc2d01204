#include "study/simulation/simulation.hpp"

#include <cmath>
#include <deque>
#include <numeric>

namespace foldwise {
namespace {

/// A few trials, whose tasks are run together.
class TrialBatch {
 public:
  TrialBatch(const Simulation& simulation, Index first, Index count)
      : simulation_(simulation),
        study_(simulation.study),
        candidates_(simulation.contestants.followed_count()),
        first_(first),
        draws_(count, Draw{std::vector<Observation>(candidates_), std::vector<char>(simulation.pairs.size())}) {}

  std::vector<Draw> run(std::span<Decomposition> decompositions) && {
    resample();
    const std::vector<std::vector<Trial>> whole = try_on_fresh_rows(
        [&](Index trial) { return std::vector<Indices>{first_rows(trial, simulation_.rows)}; }, &Observation::risk);
    read_facts(whole);
    study_.for_each(std::ssize(decompositions), [&](Index candidate) {
      for (const Trial& trial : whole[candidate]) {
        if (!trial.cell.failed()) decompositions[candidate].add(trial.predictions());
      }
    });
    try_on_fresh_rows([&](Index trial) { return estimand_sets(trial); }, &Observation::estimand);
    return std::move(draws_);
  }

 private:
  [[nodiscard]] Index count() const { return std::ssize(draws_); }

  [[nodiscard]] Indices first_rows(Index trial, Index size) const {
    const std::span<const Index> rows =
        simulation_.training_set(first_ + trial).first(std::min(size, simulation_.rows));
    return {rows.begin(), rows.end()};
  }

  void resample() {
    std::vector<Placement> placements;
    Indices starts;
    for (Index trial = 0; trial < count(); ++trial) {
      const Resampling& resampling = resamplings_.emplace_back(
          study_, simulation_.methods, split_rows(study_, simulation_.training_set(first_ + trial)),
          !simulation_.pairs.empty());
      starts.push_back(std::ssize(placements));
      place(resampling.rows(), resampling.splits(), placements);
    }
    const std::vector<std::vector<Trial>> trials = simulation_.contestants.run(simulation_.engine, placements);
    study_.for_each(count(), [&](Index trial) { infer(trial, trials, starts[trial]); });
  }

  void infer(Index trial, const std::vector<std::vector<Trial>>& trials, Index start) {
    const Resampling& resampling = resamplings_[trial];
    const Call call(study_.problem.services(), study_.problem.seed_for("estimate", resampling.rows()));
    std::vector<std::optional<Scored>> compared(candidates_);
    for (Index candidate = 0; candidate < candidates_; ++candidate) {
      Observation& observation = draws_[trial].observations[candidate];
      const std::span<const Trial> own = std::span(trials[candidate]).subspan(start, resampling.splits().size());
      if (!(observation.failure = first_failure(own)).empty()) continue;
      const std::vector<Predictions> predictions = predictions_of(own);
      const Scored& scored = compared[candidate].emplace(study_.problem.loss(), resampling.estimating(),
                                                         resampling.estimating_part<Predictions>(predictions), call);
      observation.estimate = resampling.estimate(study_.problem.loss(), scored, call);
      if (!scored.is_pooled) estimand_ = observation.estimate.estimand;
      if (&resampling.comparing() == &resampling.estimating()) continue;
      compared[candidate].emplace(study_.problem.loss(), resampling.comparing(),
                                  resampling.comparing_part<Predictions>(predictions), call);
    }
    for (std::size_t index = 0; index < simulation_.pairs.size(); ++index) {
      const std::optional<Scored>& a = compared[simulation_.pairs[index].a];
      const std::optional<Scored>& b = compared[simulation_.pairs[index].b];
      const Difference found = a && b ? resampling.compare(*a, *b, call) : Difference{};
      draws_[trial].rejections[index] =
          (std::isnan(found.p) ? found.distinct : found.p < 1 - study_.problem.options().level) ? 1 : 0;
    }
    study_.diagnostics.keep_warnings(call);
  }

  /// The training sets to fit for Observation::estimand, which is the mean of those fits' true risks.
  [[nodiscard]] std::vector<Indices> estimand_sets(Index trial) const {
    const Resampling& resampling = resamplings_[trial];
    if (estimand_ == Estimand::fitted_risk || estimand_ == Estimand::next_period_risk)
      return {first_rows(trial, simulation_.rows)};
    std::vector<Indices> sets;
    std::vector<double> sizes;
    for (const Split& split : resampling.estimating().splits()) {
      if (split.auxiliary) continue;
      sizes.push_back(static_cast<double>(split.training_count(simulation_.rows)));
      if (estimand_ == Estimand::split_risk)
        sets.push_back(gather<Index>(resampling.rows(), split.training_rows(simulation_.rows)));
    }
    // The expected risk needs an independent sample, so it takes the first rows as they were drawn. A split's training
    // rows may be stratified or repeated.
    return estimand_ == Estimand::split_risk ? sets
                                             : std::vector<Indices>{first_rows(trial, std::llround(mean_of(sizes)))};
  }

  /// Fits each trial's training sets, and keeps their mean true risk in the given member of its observations.
  std::vector<std::vector<Trial>> try_on_fresh_rows(const std::function<std::vector<Indices>(Index)>& training_sets,
                                                    double Observation::*risk) {
    const std::span<const Index> fresh = study_.problem.every_row().last(simulation_.truth.count());
    std::deque<std::pair<Indices, Split>> kept;
    std::vector<Placement> placements;
    Indices starts{0};
    for (Index trial = 0; trial < count(); ++trial) {
      for (Indices& training : training_sets(trial)) {
        auto& [rows, split] = kept.emplace_back(std::move(training), Split{Indices(fresh.size())});
        std::iota(split.test.begin(), split.test.end(), std::ssize(rows));
        rows.insert(rows.end(), fresh.begin(), fresh.end());
        placements.push_back({rows, &split});
      }
      starts.push_back(std::ssize(placements));
    }
    std::vector<std::vector<Trial>> trials = simulation_.contestants.run(simulation_.engine, placements);
    study_.for_each(count() * candidates_, [&](Index cell) {
      const Index trial = cell / candidates_;
      Observation& observation = draws_[trial].observations[cell % candidates_];
      const std::span<const Trial> own =
          std::span(trials[cell % candidates_]).subspan(starts[trial], starts[trial + 1] - starts[trial]);
      if (observation.failure.empty()) observation.failure = first_failure(own);
      if (!observation.failure.empty()) return;
      std::vector<double> risks;
      for (const Trial& one : own) risks.push_back(simulation_.truth.risk(one.predictions()));
      observation.*risk = mean_of(risks);
    });
    return trials;
  }

  /// Criteria and the divergence need the facts of each candidate's fit to the whole training set.
  void read_facts(const std::vector<std::vector<Trial>>& whole) {
    const Split itself = resubstitution(simulation_.rows);
    const Split* splits = &itself;
    std::vector<Task> tasks;
    for (Index cell = 0; cell < count() * candidates_; ++cell) {
      if (!simulation_.contestants.is_one_model(cell % candidates_)) continue;
      const Procedure& procedure = simulation_.contestants.procedure(cell % candidates_);
      const Choice& choice = *whole[cell % candidates_][cell / candidates_].choice;
      tasks.push_back(procedure.task({&choice.setting, 1}, simulation_.training_set(first_ + cell / candidates_),
                                     {&splits, 1}, facts_request(procedure)));
    }
    const std::vector<TaskOutcome> outcomes = simulation_.engine.run(tasks);
    std::vector<FitCell> all(count() * candidates_, FitCell::failure("it is not one model"));
    auto outcome = outcomes.begin();
    for (Index cell = 0; cell < std::ssize(all); ++cell) {
      if (simulation_.contestants.is_one_model(cell % candidates_)) all[cell] = (outcome++)->cells.front();
    }
    study_.for_each(count(), [&](Index trial) {
      std::vector<Observation>& observations = draws_[trial].observations;
      const std::span<const FitCell> cells = std::span(all).subspan(trial * candidates_, candidates_);
      for (Index candidate = 0; candidate < simulation_.contestants.count(); ++candidate) {
        const FitCell& cell = cells[candidate];
        if (!observations[candidate].failure.empty()) continue;
        const double noise_variance = lookup(cell.details->facts, FW_FACT_NOISE_VARIANCE).value_or(undefined);
        observations[candidate].divergence =
            simulation_.truth.divergence(whole[candidate][trial].predictions(), noise_variance);
      }
      for (const NamedCriterion& criterion : simulation_.criteria) {
        const std::vector<Rating> ratings = rate_cells(study_, criterion.handle, cells, simulation_.rows);
        for (Index candidate = 0; candidate < candidates_; ++candidate)
          observations[candidate].ratings.push_back(ratings[candidate]);
      }
    });
  }

  const Simulation& simulation_;
  const Study& study_;
  Index candidates_;
  Index first_;
  std::vector<Draw> draws_;
  std::deque<Resampling> resamplings_;
  std::atomic<Estimand> estimand_ = Estimand::expected_risk;
};

}  // namespace

std::vector<Draw> Simulation::run(Index first, Index count, std::span<Decomposition> decompositions) const {
  return TrialBatch(*this, first, count).run(decompositions);
}

}  // namespace foldwise
