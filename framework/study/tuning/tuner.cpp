#include "study/tuning/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "options/messages.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/previews.hpp"
#include "study/tuning/searching.hpp"
#include "study/tuning/tuner_work.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// A blend needs the predictions of the setting that is chosen. Beyond this many candidates it is cheaper to fit that
/// one again than to keep those of them all.
constexpr Index most_candidates_kept = 200;

Points best_so_far(std::span<const Entry> entries, bool higher_is_better) {
  std::vector<double> errors;
  std::ranges::transform(entries, std::back_inserter(errors), &Entry::value);
  auto [trials, best] = improvements(errors, higher_is_better);
  return {std::move(trials), std::move(best)};
}

}  // namespace

Tuner::Tuner(const Study& study, std::span<const Procedure> procedures, bool ranks_models)
    : study_(study), procedures_(procedures), rule_(study) {
  for (const Procedure& procedure : procedures) all_.push_back(&procedure);
  for (const Procedure& procedure : procedures) {
    for (const Procedure& member : procedure.members) {
      if (position_of(member) == std::ssize(all_)) all_.push_back(&member);
    }
  }
  for (const Procedure* procedure : all_) {
    thrifty_ &= !procedure->grid.has_typed_search();
    if (procedure->is_tuned() && shared_cap_ != 0)
      shared_cap_ = procedure->tuning_rows == 0 ? 0 : std::max(shared_cap_, procedure->tuning_rows);
  }
  ranks_models_ = ranks_models && shared_cap_ >= 0;
  if (!study.problem.options().inner.empty()) std::ignore = study.configure("splitter", study.problem.options().inner);
}

bool Tuner::looks_at_rows() const {
  return std::any_of(procedures_.begin(), procedures_.end(),
                     [](const Procedure& one) { return one.is_tuned() || one.depends_on_rows; });
}

bool Tuner::needs_own_splits(const Procedure& procedure) const {
  return !procedure.is_blend() && (procedure.tunes_threshold || (procedure.is_tuned() && !rule_.criterion));
}

bool Tuner::is_member(const Procedure& procedure) const {
  return std::ranges::any_of(procedures_, [&](const Procedure& blend) {
    return std::ranges::count(blend.members, procedure.label, &Procedure::label) > 0;
  });
}

Index Tuner::position_of(const Procedure& procedure) const {
  return std::ranges::find(all_, procedure.label, &Procedure::label) - all_.begin();
}

void Tuner::rehearse(const Indices& rows) const { std::ignore = prepare(rows); }

std::vector<Tuner::Work> Tuner::prepare(const Indices& rows) const {
  std::map<Index, std::shared_ptr<const InnerSplits>> by_cap;
  const auto inner = [&](Index cap) {
    std::shared_ptr<const InnerSplits>& splits = by_cap[cap >= std::ssize(rows) ? 0 : cap];
    return splits ? splits : splits = std::make_shared<const InnerSplits>(study_.problem, rows, cap, thrifty_);
  };
  std::vector<Work> works;
  for (const Procedure* procedure : all_) {
    const bool member = is_member(*procedure);
    Work& work = works.emplace_back(
        Work{procedure, &rows, needs_own_splits(*procedure) ? inner(procedure->tuning_rows) : nullptr,
             ranks_models_ || member || procedure->is_blend() ? inner(shared_cap_) : nullptr, member});
    work.searches_on_shared =
        work.own && work.own == work.shared &&
        (!member || forecast_of(*procedure, procedure->grid, 1).candidates <= most_candidates_kept);
  }
  return works;
}

void Tuner::find_grids(std::span<Work* const> works, const TaskRunner& run) const {
  std::vector<Prospect> prospects;
  for (const Work* work : works) {
    const Indices& rows = work->own ? work->own->rows : *work->rows;
    prospects.push_back({work->procedure, rows,
                         work->own ? fewest_training_rows(work->own->splits, std::ssize(rows)) : std::ssize(rows)});
  }
  std::vector<Grid> grids = grids_for(study_, prospects, run);
  for (std::size_t index = 0; index < works.size(); ++index) works[index]->grid = std::move(grids[index]);
}

void Tuner::search(Engine& engine, std::span<Work* const> works,
                   const std::function<std::optional<SearchJob>(Work&)>& plan,
                   const std::function<void(Work&, const SearchRecord&)>& decide) const {
  std::vector<Work*> searchers;
  std::vector<SearchJob> jobs;
  for (Work* work : works) {
    std::optional<SearchJob> job = work->choice.failure.empty() ? plan(*work) : std::nullopt;
    if (!job) continue;
    searchers.push_back(work);
    jobs.push_back(std::move(*job));
  }
  const std::vector<SearchRecord> records = run_searches(jobs, on_engine(study_, engine));
  study_.for_each(std::ssize(jobs), [&](Index job) { decide(*searchers[job], records[job]); });
}

void Tuner::choose_by_criterion(Work& work, const SearchRecord& record) const {
  const NamedCriterion criterion = name_criterion(study_.problem, rule_.name, rule_.criterion->instance());
  const std::vector<Rating> ratings = rate_cells(study_, criterion.handle, record.only_cells(), std::ssize(*work.rows));
  const Index best = pick_by(criterion, work.entries_of(record), ratings);
  if (best < 0) {
    work.choice.failure =
        compose("[select {}] applies to none of its settings: {}", rule_.name, ratings.front().reason);
    return;
  }
  if (lookup(ratings[best].extras, FW_EXTRA_VACUOUS) == 1.0)
    study_.diagnostics.warn("the bound that chose its setting is vacuous", work.procedure->label);
  work.narrow_to(record.settings()[best]);
}

void Tuner::choose_by_error(Work& work, const SearchRecord& record) const {
  const Procedure& procedure = *work.procedure;
  std::vector<Entry> entries = work.entries_of(record);
  std::vector<Score> scores;
  std::string failure;
  for (Entry& entry : entries) {
    const Score& score = scores.emplace_back(
        score_setting(study_.problem, procedure, work.own->tests, record.cells_of(std::ssize(scores))));
    std::tie(entry.value, entry.standard_error) = std::pair(score.error, score.standard_error);
    if (failure.empty() && !score.failure.empty())
      failure = fmt::format("{} failed in tuning, {}", setting_text(*entry.setting, work.grid.axes), score.failure);
  }
  const bool higher_is_better = study_.problem.loss().has(can::higher_is_better);
  const Index best = pick_best(entries, higher_is_better, rule_.one_se);
  if (best < 0) {
    work.choice.failure = failure.empty() ? "its search tried no setting on every split" : trim(failure);
    return;
  }
  if (!failure.empty())
    study_.diagnostics.warn_alike("tuning", failure + ". A setting that fails is never chosen", procedure.label);
  if (rule_.one_se && std::isnan(scores[best].standard_error))
    study_.diagnostics.warn("The inner splits give no standard error, so one-se chose as min does.");
  work.choice.threshold = scores[best].threshold;
  work.choice.progress = best_so_far(entries, higher_is_better);
  if (work.searches_on_shared) work.keep_from_shared(scores[best], record.cells_of(best));
  work.narrow_to(record.settings()[best]);
}

std::vector<SharedChoice> Tuner::conclude(std::vector<Work>& works) const {
  std::vector<SharedChoice> choices;
  for (Work& work : works) choices.push_back(std::make_shared<const Choice>(std::move(work.choice)));
  for (std::size_t index = 0; index < works.size(); ++index) {
    const Work& work = works[index];
    if (!work.procedure->is_blend()) continue;
    std::vector<TunedMember> members;
    for (const Procedure& member : work.procedure->members) {
      const Work& own = works[position_of(member)];
      const Choice& choice = *members.emplace_back(TunedMember{choices[position_of(member)], own.held_out}).choice;
      if (!own.held_out.empty()) continue;
      const std::string cause =
          choice.failure.empty() ? " on the inner splits, " + own.shared_failure : ": " + choice.failure;
      study_.diagnostics.warn_alike("member " + member.label,
                                    fmt::format("it does without {}, which failed{}", member.label, cause),
                                    work.procedure->label);
    }
    choices[index] = std::make_shared<const Choice>(
        choose_blend(study_.problem, *work.procedure, members, work.shared->rows, work.shared->tests));
  }
  choices.resize(procedures_.size());
  return choices;
}

std::vector<std::vector<SharedChoice>> Tuner::choose(Engine& engine, std::span<const Indices> training_sets) const {
  std::vector<std::vector<Work>> by_set(training_sets.size());
  study_.for_each(std::ssize(by_set), [&](Index set) { by_set[set] = prepare(training_sets[set]); });
  std::vector<Work*> works;
  for (std::vector<Work>& some : by_set)
    std::transform(some.begin(), some.end(), std::back_inserter(works), [](Work& work) { return &work; });
  find_grids(works, on_engine(study_, engine));

  // A criterion chooses from fits to the whole training set.
  const auto on_whole_set = [&](Work& work) -> std::optional<SearchJob> {
    if (!rule_.criterion || work.grid.settings.size() == 1) return std::nullopt;
    work.whole_pointer = &(work.whole = resubstitution(std::ssize(*work.rows)));
    return work.procedure->exhaustive_job(work.grid, *work.rows, {&work.whole_pointer, 1},
                                          facts_request(*work.procedure));
  };
  search(engine, works, on_whole_set,
         [&](Work& work, const SearchRecord& record) { choose_by_criterion(work, record); });

  // Without a criterion, the inner splits choose the setting. They tune any threshold in either case.
  const auto on_own_splits = [&](Work& work) -> std::optional<SearchJob> {
    if (!work.own) return std::nullopt;
    return search_job(study_, *work.procedure, work.grid, work.task_on(*work.own, work.searches_on_shared),
                      work.own->tests);
  };
  search(engine, works, on_own_splits, [&](Work& work, const SearchRecord& record) { choose_by_error(work, record); });
  for (Work* work : works) work->narrow_to(work->grid.settings.front());

  // To rank the models and to blend them, each one's choice is tried on the same splits.
  const auto on_shared_splits = [&](Work& work) -> std::optional<SearchJob> {
    if (!work.needs_fits_on_shared()) return std::nullopt;
    return search_job(study_, *work.procedure, work.grid, work.task_on(*work.shared, true), work.shared->tests);
  };
  search(engine, works, on_shared_splits, [&](Work& work, const SearchRecord& record) {
    const std::vector<const FitCell*> cells = record.cells_of(0);
    work.keep_from_shared(score_setting(study_.problem, *work.procedure, work.shared->tests, cells), cells);
  });

  std::vector<std::vector<SharedChoice>> choices(by_set.size());
  study_.for_each(std::ssize(by_set), [&](Index set) { choices[set] = conclude(by_set[set]); });
  return choices;
}

}  // namespace foldwise
