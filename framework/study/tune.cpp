
#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include "options/messages.hpp"
#include "study/studies.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/sampling.hpp"
#include "study/tuning/searching.hpp"
#include "study/tuning/trials.hpp"
#include "study/tuning/workload.hpp"
#include "study/verdict/resampling.hpp"
#include "system/archive.hpp"
#include "text/ordering.hpp"

namespace foldwise {
namespace {

class TuneStudy {
 public:
  TuneStudy(const SharedCatalog& catalog, const Data& data, const StudyOptions& options)
      : problem_(catalog, data, options),
        diagnostics_(problem_),
        rule_(study_),
        criteria_(plan_criteria(study_, rule_)),
        outer_(plan_splits()) {
    procedures_ = plan_procedures(study_, {.specs = line_up(study_, false),
                                           .rows = problem_.own_rows(),
                                           .smallest_training = outer_.smallest_training(),
                                           .lists_settings = true});
    require_no_blend(procedures_, "tune");
    if (!options.estimator.empty()) resampling_.emplace(study_, methods_.emplace(study_, outer_), outer_, false);
    warn_of_leaks(study_);
    if (outer_.splits.size() > 1) note_lost_shortcuts(study_, procedures_);
  }

  TuneResult run() && {
    const std::span<const Split> splits = resampling_ ? resampling_->splits() : outer_.splits;
    const bool fits_all_rows = !criteria_.empty() || problem_.options().details;
    PlanInfo& plan = result_.plan = {
        .split = outer_.name, .splits = std::ssize(splits), .stratified = splits[0].stratified, .select = rule_.name};
    if (resampling_) resampling_->describe(plan);
    const Cost cost = describe_searches(splits);
    plan.fits = cost.fits;
    Engine engine = start_engine(
        study_, workload_of(problem_, procedures_, splits, std::ssize(outer_.rows), Predicted::none, cost));
    if (problem_.options().dry_run) {
      rehearse_thresholds(splits);
    } else {
      const TestSets tests(problem_.data(), outer_.rows, splits);
      for (const Procedure& procedure : procedures_) score_candidates(engine, procedure, tests);
      if (fits_all_rows) rate_candidates(engine);
      choose();
    }
    finish(study_, &engine, result_);
    return std::move(result_);
  }

 private:
  OuterSplits plan_splits() {
    const Index cap = problem_.options().tune_rows;
    const Data& data = problem_.data();
    if (cap <= 0 || cap >= data.own_rows || data.own_rows < data.row_count() || !data.folds.empty())
      return outer_splits(study_);
    sample_ = sample_rows(problem_, problem_.own_rows(), cap);
    return split_rows(study_, sample_);
  }

  /// Adds the models to the plan, and returns the expected cost of their searches and criteria.
  Cost describe_searches(std::span<const Split> splits) {
    const std::vector<const Split*> pointers = pointers_to(splits);
    const Split whole = resubstitution(criteria_.empty() ? 0 : problem_.data().own_rows);
    const Split* whole_pointer = &whole;
    Cost cost;
    for (const Procedure& one : procedures_) {
      const Index candidates = forecast_of(one, one.grid, std::ssize(splits)).candidates;
      result_.plan.models.push_back(one.info(one.grid, candidates));
      cost += cost_of_search(problem_, one, one.grid, one.task({}, outer_.rows, pointers, one.for_loss));
      if (criteria_.empty()) continue;
      const Task rating = one.task({}, problem_.own_rows(), {&whole_pointer, 1}, facts_request(one));
      cost += cost_of_choice(problem_, one.grid, rating) * candidates;
    }
    return cost;
  }

  /// For a dry run. `tune` draws inner splits only to tune thresholds, so only those need to be checked.
  void rehearse_thresholds(std::span<const Split> splits) {
    std::vector<Procedure> nested = procedures_;
    std::erase_if(nested, [](const Procedure& procedure) { return !procedure.tunes_threshold; });
    std::vector<Placement> placements;
    place(outer_.rows, splits, placements);
    rehearse_trials(study_, Tuner(study_, nested, false), placements);
  }

  /// Runs a task of a procedure that tunes its threshold. A threshold must not see test rows, so it is tuned inside
  /// each split, for each setting. The thresholds for all the rows go to `thresholds`, keyed by the packed setting.
  TaskOutcome run_with_thresholds(Engine& engine, const Procedure& procedure, const Task& task,
                                  std::map<std::string, double>& thresholds) {
    std::vector<Procedure> fixed;
    for (const Setting& setting : task.settings) {
      fixed.push_back(procedure);
      fixed.back().grid.settings = {setting};
      fixed.back().depends_on_rows = false;
    }
    std::vector<Placement> placements;
    for (const Split* split : task.splits) placements.push_back({task.rows, split});
    const Split no_test_rows{};
    placements.push_back({problem_.own_rows(), &no_test_rows});

    const std::vector<std::vector<Trial>> trials = run_trials(study_, engine, Tuner(study_, fixed, false), placements);
    TaskOutcome outcome{std::ssize(fixed), std::vector<FitCell>(task.cell_count())};
    for (Index setting = 0; setting < outcome.setting_count; ++setting) {
      for (Index split = 0; split < std::ssize(task.splits); ++split)
        outcome.at(split, setting) = trials[setting][split].cell;
      thresholds[packed(task.settings[setting])] = trials[setting].back().choice->threshold;
    }
    return outcome;
  }

  void score_candidates(Engine& engine, const Procedure& procedure, const TestSets& tests) {
    std::map<std::string, double> thresholds;
    const TaskRunner with_thresholds = [&](std::span<const Task> tasks, std::span<const std::string> /*labels*/) {
      std::vector<TaskOutcome> outcomes;
      for (const Task& task : tasks) outcomes.push_back(run_with_thresholds(engine, procedure, task, thresholds));
      return outcomes;
    };
    Request request = procedure.for_loss;
    request.predictions |= resampling_ || tests.count() == 1;
    const std::vector<const Split*> splits = pointers_to(tests.splits());
    Procedure scored = procedure;
    scored.tunes_threshold = false;  // run_with_thresholds has applied the thresholds already.
    const SearchJob job =
        search_job(study_, scored, procedure.grid, procedure.task({}, outer_.rows, splits, request), tests);
    const std::vector<SearchRecord> records =
        run_searches({&job, 1}, procedure.tunes_threshold ? with_thresholds : on_engine(study_, engine));
    const std::vector<Setting>& settings = tried_.emplace_back(records.front().settings());

    std::vector<Score> scores(settings.size());
    study_.for_each(std::ssize(scores), [&](Index candidate) {
      scores[candidate] = score_of(scored, tests, records.front().cells_of(candidate));
    });
    for (std::size_t index = 0; index < scores.size(); ++index) {
      const Score& score = scores[index];
      const Setting& setting = settings[index];
      result_.candidates.push_back(
          {{procedure.label, setting, setting_text(setting, procedure.grid.axes), score.failure},
           score.error,
           score.standard_error,
           procedure.tunes_threshold ? thresholds.at(packed(setting)) : undefined});
      const std::vector<const FitCell*> cells = records.front().cells_of(static_cast<Index>(index));
      if (const Index untried = std::ranges::count(cells, nullptr); untried > 0 && score.failure.empty())
        result_.candidates.back().dropped_after = tests.count() - untried;
      entries_.push_back(entry_of(procedure, setting, score.error, score.standard_error));
      if (score.is_pooled) diagnostics_.warn(pooling_warning(problem_.loss().name()));
    }
  }

  Score score_of(const Procedure& procedure, const TestSets& tests, SettingCells cells) {
    const auto estimate = [&](const Scored& scored) {
      const Call call(problem_.services(), problem_.seed_for("estimate"));
      const Estimate found = resampling_->estimate(problem_.loss(), scored, call);
      diagnostics_.keep_warnings(call, procedure.label);
      return found;
    };
    return score_setting(problem_, procedure, tests, cells, resampling_ ? ScoreEstimator(estimate) : nullptr);
  }

  void rate_candidates(Engine& engine) {
    const Index rows = problem_.data().own_rows;
    const Split whole = resubstitution(rows);
    const Split* splits = &whole;
    std::vector<FitCell> cells;
    for (std::size_t index = 0; index < procedures_.size(); ++index) {
      const Procedure& procedure = procedures_[index];
      const Task task = procedure.task(tried_[index], problem_.own_rows(), {&splits, 1}, facts_request(procedure));
      const TaskOutcome outcome =
          run_tasks(study_, engine, {&task, 1}, {&procedure.label, criteria_.empty() ? 0U : 1U}).front();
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
    if (!rule_.criterion) result_.best = pick_best(entries_, problem_.loss().has(can::higher_is_better), rule_.one_se);
    for (const Procedure& procedure : procedures_) {
      if (result_.best >= 0 && procedure.label == result_.candidates[result_.best].model)
        warn_of_edge(study_, procedure, result_.candidates[result_.best].setting);
    }
  }

  Problem problem_;
  Diagnostics diagnostics_;
  Study study_{problem_, diagnostics_};
  SelectRule rule_;
  std::vector<NamedCriterion> criteria_;
  Indices sample_;
  OuterSplits outer_;
  std::vector<Procedure> procedures_;
  std::optional<Methods> methods_;
  std::optional<Resampling> resampling_;    ///< Only if an estimator is named.
  std::deque<std::vector<Setting>> tried_;  ///< For each procedure; the entries point into it.
  std::vector<Entry> entries_;
  TuneResult result_;
};

}  // namespace

TuneResult run_tune(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  return TuneStudy(catalog, data, options).run();
}

}  // namespace foldwise
