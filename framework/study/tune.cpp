
#include <algorithm>
#include <cmath>

#include "data/diagnosis.hpp"
#include "options/messages.hpp"
#include "study/resampling.hpp"
#include "study/studies.hpp"
#include "study/trials.hpp"

namespace foldwise {
namespace {

class TuneStudy {
 public:
  TuneStudy(const SharedCatalog& catalog, const Data& data, const StudyOptions& options)
      : study_(catalog, data, options), rule_(study_), criteria_(plan_criteria(study_, rule_)), outer_(plan_splits()) {
    procedures_ = plan_procedures(study_, line_up(study_, study_.data().own_rows), {}, study_.own_rows(),
                                  outer_.smallest_training());
    if (!options.estimator.empty()) resampling_.emplace(study_, methods_.emplace(study_, outer_), outer_, false);
    for (const std::string& warning : diagnose(study_.data())) study_.warn(warning);
  }

  TuneResult run() && {
    const std::span<const Split> splits = resampling_ ? resampling_->splits() : outer_.splits;
    const bool fits_all_rows = !criteria_.empty() || study_.options().details;
    PlanInfo& plan = result_.plan = {
        .split = outer_.name, .splits = std::ssize(splits), .stratified = splits[0].stratified, .select = rule_.name};
    if (resampling_) resampling_->describe(plan);
    for (const Procedure& procedure : procedures_)
      plan.fits +=
          plan.models.emplace_back(procedure.info()).settings * (std::ssize(splits) + (criteria_.empty() ? 0 : 1));
    study_.start(study_.data().row_count(), static_cast<double>(plan.fits));
    if (!study_.options().dry_run) {
      const TestSets tests(study_.data(), outer_.rows, splits);
      for (const Procedure& procedure : procedures_) {
        score_candidates(procedure, tests);
        for (const Setting& setting : procedure.grid.settings) {
          const TuneResult::Candidate& candidate = result_.candidates[entries_.size()];
          entries_.push_back({&procedure.model(), &setting, candidate.error, candidate.standard_error});
        }
      }
      if (fits_all_rows) rate_candidates();
      choose();
    }
    study_.finish(result_);
    return std::move(result_);
  }

 private:
  OuterSplits plan_splits() {
    const Index cap = study_.options().tune_rows;
    const Data& data = study_.data();
    if (cap <= 0 || cap >= data.own_rows || data.own_rows < data.row_count() || !data.folds.empty())
      return outer_splits(study_);
    sample_ = sample_rows(study_, study_.own_rows(), cap);
    return split_rows(study_, sample_);
  }

  TaskOutcome run_task(const Procedure& procedure, std::span<const Index> rows, std::span<const Split> splits,
                       Request request, bool warns) {
    const std::vector<const Split*> pointers = pointers_to(splits);
    const Task task{&procedure.model(), procedure.grid.settings, rows, pointers, request};
    return study_.run({&task, 1}, {&procedure.label, warns ? 1U : 0U}).front();
  }

  /// A threshold is learned from data like anything else, so each setting has its own tuned inside each split.
  /// `thresholds` gets those for all the rows.
  TaskOutcome run_with_thresholds(const Procedure& procedure, std::span<const Split> splits,
                                  std::vector<double>& thresholds) {
    std::vector<Procedure> fixed;
    for (const Setting& setting : procedure.grid.settings) {
      fixed.push_back(procedure);
      fixed.back().grid.settings = {setting};
      fixed.back().depends_on_rows = false;
    }
    const Split no_test_rows{};
    std::vector<Placement> placements;
    place(outer_.rows, splits, placements);
    place(study_.own_rows(), {&no_test_rows, 1}, placements);
    TaskOutcome outcome{std::ssize(fixed), std::vector<FitCell>(fixed.size() * splits.size())};
    for (const std::vector<Trial>& trials : run_trials(study_, Tuner(study_, fixed, false), placements)) {
      for (Index split = 0; split < std::ssize(splits); ++split)
        outcome.at(split, std::ssize(thresholds)) = trials[split].cell;
      thresholds.push_back(trials.back().choice->threshold);
    }
    return outcome;
  }

  void score_candidates(Procedure procedure, const TestSets& tests) {
    Request request = procedure.for_loss;
    request.predictions |= resampling_ || tests.count() == 1;
    std::vector<double> thresholds;
    const TaskOutcome outcome = procedure.tunes_threshold
                                    ? run_with_thresholds(procedure, tests.splits(), thresholds)
                                    : run_task(procedure, outer_.rows, tests.splits(), request, true);
    thresholds.resize(outcome.setting_count, undefined);
    procedure.tunes_threshold = false;

    std::vector<Score> scores(outcome.setting_count);
    study_.for_each(std::ssize(scores),
                    [&](Index setting) { scores[setting] = score_of(procedure, tests, outcome, setting); });
    for (std::size_t index = 0; index < scores.size(); ++index) {
      const Score& score = scores[index];
      const Setting& setting = procedure.grid.settings[index];
      result_.candidates.push_back(
          {{procedure.label, setting, setting_text(setting, procedure.grid.axes), score.failure},
           score.error,
           score.standard_error,
           thresholds[index]});
      if (score.is_pooled) study_.warn(pooling_warning(study_.loss().name()));
    }
  }

  Score score_of(const Procedure& procedure, const TestSets& tests, const TaskOutcome& outcome, Index setting) {
    const auto estimate = [&](const Scored& scored) {
      const Call call(study_.services(), study_.seed_for("estimate"));
      const Estimate found = resampling_->estimate(study_.loss(), scored, call);
      study_.keep_warnings(call, procedure.label);
      return found;
    };
    return score_setting(study_, procedure, tests, outcome, setting, resampling_ ? ScoreEstimator(estimate) : nullptr);
  }

  void rate_candidates() {
    const Index rows = study_.data().own_rows;
    const Split whole = resubstitution(rows);
    std::vector<FitCell> cells;
    for (const Procedure& procedure : procedures_) {
      const TaskOutcome outcome =
          run_task(procedure, study_.own_rows(), {&whole, 1}, facts_request(procedure), !criteria_.empty());
      cells.insert(cells.end(), outcome.cells.begin(), outcome.cells.end());
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
      TuneResult::Candidate& candidate = result_.candidates[index];
      if (!candidate.failure.empty()) cells[index] = FitCell::failure("it failed " + candidate.failure);
      candidate.training_error = cells[index].error;
    }
    for (const NamedCriterion& criterion : criteria_) {
      const std::vector<Rating> ratings = rate_cells(study_, criterion.handle, cells, rows);
      for (std::size_t index = 0; index < cells.size(); ++index)
        result_.candidates[index].ratings.push_back(ratings[index]);
      result_.criteria.push_back(criterion.info);
      result_.picks.push_back(pick_by(criterion, entries_, ratings));
      if (!criterion.selects) continue;
      result_.best = result_.picks.back();
      if (result_.best < 0)
        throw InvalidInput(compose("[select {}] applies to no candidate: {}\nChoose another rule.", rule_.name,
                                   ratings.front().reason));
    }
  }

  void choose() {
    if (!rule_.criterion) result_.best = pick_best(entries_, study_.loss().has(can::higher_is_better), rule_.one_se);
    for (const Procedure& procedure : procedures_) {
      if (result_.best >= 0 && procedure.label == result_.candidates[result_.best].model)
        warn_of_edge(study_, procedure, result_.candidates[result_.best].setting);
    }
  }

  Study study_;
  SelectRule rule_;
  std::vector<NamedCriterion> criteria_;
  Indices sample_;
  OuterSplits outer_;
  std::vector<Procedure> procedures_;
  std::optional<Methods> methods_;
  std::optional<Resampling> resampling_;  ///< Only if an estimator is named.
  std::vector<Entry> entries_;
  TuneResult result_;
};

}  // namespace

TuneResult run_tune(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  return TuneStudy(catalog, data, options).run();
}

}  // namespace foldwise
