#include "study/tuning/searching.hpp"

#include <deque>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "study/tuning/selection.hpp"
#include "study/tuning/setting_domain.hpp"
#include "study/tuning/setting_score.hpp"

namespace foldwise {
namespace {

/// Adapts a search component to SettingSearch, by turning its points into settings.
class ComponentSearch final : public SettingSearch {
 public:
  ComponentSearch(const Study& study, const SearchHandle& search, SettingDomain domain, std::uint64_t seed)
      : study_(study),
        domain_(std::move(domain)),
        call_(study.problem.services(), seed),
        run_(search.start(domain_.domain(), call_)) {}

  std::vector<SettingProposal> ask() override {
    std::vector<SettingProposal> batch;
    for (Proposal& proposal : run_->ask(call_)) {
      SettingProposal& translated = batch.emplace_back(SettingProposal{{}, proposal.splits});
      for (const Point& point : proposal.points) translated.settings.push_back(domain_.setting_at(point));
      untold_.push_back(std::move(proposal));
    }
    if (batch.empty()) study_.diagnostics.keep_warnings(call_);
    return batch;
  }

  void tell(const SettingProposal& /*proposal*/, const Matrix& errors) override {
    run_->tell(untold_.front(), errors, call_);
    untold_.pop_front();
  }

 private:
  Study study_;
  SettingDomain domain_;
  Call call_;
  std::unique_ptr<SearchRun> run_;
  std::deque<Proposal> untold_;
};

/// Overwrites one setting's `errors` where the cells' own are not what the choice rests on: a threshold has yet to be
/// tuned, or the score is defined only on the pooled predictions. If the proposal covers all the splits, each gets the
/// setting's final error. Otherwise each gets NaN.
void put_final_error(const Problem& problem, const Procedure& procedure, const TestSets& tests,
                     const SettingProposal& proposal, const TaskOutcome& outcome, Index setting,
                     std::span<double> errors) {
  double error = undefined;
  if (std::ssize(proposal.splits) == tests.count()) {
    std::vector<const FitCell*> cells(tests.count());
    for (Index split = 0; split < tests.count(); ++split) cells[proposal.splits[split]] = &outcome.at(split, setting);
    const Score score = score_setting(problem, procedure, tests, cells);
    error = !score.failure.empty() ? infinity : problem.loss().has(can::higher_is_better) ? -score.error : score.error;
  }
  for (Index split = 0; split < std::ssize(proposal.splits); ++split) {
    if (!outcome.at(split, setting).failed()) errors[split * outcome.setting_count + setting] = error;
  }
}

Judge judge_of(const Problem& problem, const Procedure& procedure, const TestSets& tests) {
  return [&](const SettingProposal& proposal, const TaskOutcome& outcome) {
    std::vector<double> errors = errors_in(outcome, problem.loss().has(can::higher_is_better));
    const bool is_pooled = problem.loss().has(can::per_set) && tests.too_small_for_set_scores();
    for (Index setting = 0; setting < outcome.setting_count && (procedure.tunes_threshold || is_pooled); ++setting)
      put_final_error(problem, procedure, tests, proposal, outcome, setting, errors);
    return errors;
  };
}

double seconds_for(const Problem& problem, const Task& task) {
  return expected_seconds(task, problem.data(), problem.task_settings(), problem.services());
}

/// The task's expected seconds for each of up to 16 settings, evenly spaced from the first of the grid to the last.
std::vector<double> seconds_for_some(const Problem& problem, const Grid& grid, Task task) {
  const Index count = std::min<Index>(std::ssize(grid.settings), 16);
  std::vector<double> seconds;
  for (Index step = 0; step < count; ++step) {
    task.settings = {&grid.settings[step * (std::ssize(grid.settings) - 1) / std::max<Index>(count - 1, 1)], 1};
    seconds.push_back(seconds_for(problem, task));
  }
  return seconds;
}

std::string default_search(const Grid& grid, bool may_race, defaults::Effort effort) {
  if (grid.has_range()) return defaults::search_of_ranges(effort);
  return may_race && grid.entries > 1 && !grid.has_typed_search() ? defaults::search_of_portfolio(effort)
                                                                  : defaults::grid_search;
}

}  // namespace

void plan_search(const Study& study, Procedure& procedure, bool may_race) {
  const StudyOptions& options = study.problem.options();
  const Grid& grid = procedure.grid;
  if (grid.settings.size() == 1) return;
  const SelectRule rule(study);
  // Only `min` allows a race. `one-se` wants the simplest setting near the best, which a race may have dropped.
  const std::string spec =
      options.search.empty() ? default_search(grid, may_race && rule.name == "min", options.effort) : options.search;
  if (rule.criterion && spec != defaults::grid_search) {
    throw InvalidInput(
        compose("[select {}] rates every setting of a list, and cannot guide the search {} for {}.\nGive each "
                "parameter a list, such as 0.01..100@20log, and leave out [search]; or leave out [select].",
                rule.name, spec, procedure.label));
  }
  procedure.search = {spec, SearchHandle(study.configure("search", spec)),
                      options.search.empty() && !rule.criterion && !grid.has_typed_search() && !grid.has_range()};
  try {
    std::ignore = forecast_of(procedure, grid, 1);
  } catch (const InvalidInput& refusal) {
    throw InvalidInput(compose("[search {}] cannot tune {}: {}", spec, procedure.label, refusal.what()));
  }
}

Forecast forecast_of(const Procedure& procedure, const Grid& grid, Index split_count) {
  const Index count = std::ssize(grid.settings);
  if (!procedure.search || count == 1) return {count, count * split_count};
  return procedure.search->method.forecast(SettingDomain(procedure, grid, split_count).domain());
}

SearchJob search_job(const Study& study, const Procedure& procedure, const Grid& grid, const Task& task,
                     const TestSets& tests) {
  if (!procedure.search || grid.settings.size() == 1)
    return {exhaustive_search(grid.settings, tests.count()), task, procedure.label};
  std::unique_ptr<SettingSearch> search =
      std::make_unique<ComponentSearch>(study, procedure.search->method, SettingDomain(procedure, grid, tests.count()),
                                        study.problem.seed_for("search", task.rows));
  if (procedure.search->widens) search = widening_search(std::move(search), grid, tests.count());
  return {std::move(search), task, procedure.label, judge_of(study.problem, procedure, tests)};
}

Cost cost_of_search(const Problem& problem, const Procedure& procedure, const Grid& grid, Task task) {
  const Forecast forecast = forecast_of(procedure, grid, std::ssize(task.splits));
  const double fits_a_split = static_cast<double>(forecast.fits) / static_cast<double>(task.splits.size());
  if (grid.has_range() || forecast.candidates != std::ssize(grid.settings))
    return {forecast.fits, {{task.model, fits_a_split * mean_of(seconds_for_some(problem, grid, task))}}};
  // Settings share work, as along a path, so a race that runs a share s of the fits is taken to need sqrt(s) of the
  // time.
  task.settings = grid.settings;
  const double share = std::sqrt(fits_a_split / static_cast<double>(forecast.candidates));
  return {forecast.fits, {{task.model, share * seconds_for(problem, task)}}};
}

Cost cost_of_choice(const Problem& problem, const Grid& grid, Task task) {
  // The costlier settings are the likelier to be chosen.
  const std::vector<double> seconds = seconds_for_some(problem, grid, task);
  return {std::ssize(task.splits), {{task.model, (2 * mean_of(seconds) + std::ranges::max(seconds)) / 3}}};
}

}  // namespace foldwise
