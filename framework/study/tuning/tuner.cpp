#include "study/tuning/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "study/tuning/previews.hpp"
#include "study/tuning/sampling.hpp"
#include "text/ordering.hpp"
#include "text/words.hpp"

namespace foldwise {

struct Tuner::InnerSplits {
  InnerSplits(const Data& data, Indices sample, Splits drawn)
      : rows(std::move(sample)), splits(std::move(drawn)), pointers(pointers_to(splits)), tests(data, rows, splits) {}

  Indices rows;
  Splits splits;
  std::vector<const Split*> pointers;
  TestSets tests;
};

/// One procedure on one training set.
struct Tuner::Work {
  const Procedure* procedure;
  const Indices* rows;
  std::shared_ptr<const InnerSplits> own;     ///< For tuning, if it needs any.
  std::shared_ptr<const InnerSplits> shared;  ///< For ranking the models.
  Grid grid{};
  Choice choice{};
  Split whole{};
  const Split* whole_pointer = nullptr;

  [[nodiscard]] std::vector<Entry> entries_of(const SearchRecord& record) const {
    std::vector<Entry> all;
    for (const Setting& setting : record.settings()) all.push_back(entry_of(*procedure, setting));
    return all;
  }

  void narrow_to(const Setting& setting) {
    choice.setting = setting;
    choice.text = setting_text(choice.setting, grid.axes);
    grid.settings = {choice.setting};
  }

  [[nodiscard]] std::optional<SearchJob> job_on(const InnerSplits* inner) const {
    if (inner == nullptr) return std::nullopt;
    Request request = procedure->for_loss;
    request.predictions |= inner->splits.size() == 1;  // Its standard error comes from the rows.
    request.fits_once = procedure->fits_once && take_turns(inner->tests.all(), inner->splits);
    return procedure->job(grid, inner->rows, inner->pointers, request);
  }
};

Tuner::Tuner(const Study& study, std::span<const Procedure> procedures, bool ranks_models)
    : study_(study), procedures_(procedures), rule_(study) {
  for (const Procedure& procedure : procedures) {
    if (procedure.is_tuned() && shared_cap_ != 0)
      shared_cap_ = procedure.tuning_rows == 0 ? 0 : std::max(shared_cap_, procedure.tuning_rows);
  }
  ranks_models_ = ranks_models && shared_cap_ >= 0;
  if (!study.problem.options().inner.empty()) std::ignore = study.configure("splitter", study.problem.options().inner);
}

bool Tuner::looks_at_rows() const {
  return std::any_of(procedures_.begin(), procedures_.end(),
                     [](const Procedure& one) { return one.is_tuned() || one.depends_on_rows; });
}

bool Tuner::needs_inner_splits(const Procedure& procedure) const {
  return procedure.tunes_threshold || (procedure.is_tuned() && !rule_.criterion);
}

std::string Tuner::inner_spec(const Rows& rows) const {
  const StudyOptions& options = study_.problem.options();
  if (!options.inner.empty()) return options.inner;
  // Rows that all have one time have no order that a split could break.
  const Index times = time_count(rows);
  return times == 1 ? defaults::inner_split(unit_count(rows), 0)
                    : defaults::inner_split(unit_count(rows), times, parse_spec(options.split));
}

std::shared_ptr<const Tuner::InnerSplits> Tuner::draw(const Indices& rows, Index cap) const {
  Indices sample = sample_rows(study_.problem, rows, cap);
  const RowSubset subset(study_.problem.data().rows(), sample);
  const Call call(study_.problem.services(), study_.problem.seed_for("inner", sample));
  try {
    Rows view = subset.view();
    const Instance splitter = study_.problem.catalog()->configure("splitter", inner_spec(view), call);
    if (!splitter.component().has(can::times) && time_count(view) == 1) view.times = {};
    Splits splits = draw_splits(splitter, view, call);
    return std::make_shared<const InnerSplits>(study_.problem.data(), std::move(sample), std::move(splits));
  } catch (const InvalidInput& error) {
    throw InvalidInput(
        compose("tuning cannot split a training set of {}: {}\nChange [inner], or give each parameter one value.",
                counted(std::ssize(rows), "row"), error.what()));
  }
}

Index Tuner::describe(std::span<const Index> rows, PlanInfo& plan) const {
  Index cells = 0;
  const Indices training(rows.begin(), rows.end());
  std::vector<Work> works = prepare(training);
  std::vector<Work*> pointers;
  for (Work& work : works) pointers.push_back(&work);
  find_grids(pointers, while_planning(study_.problem));
  for (const Work& work : works) {
    const Index settings = std::ssize(work.grid.settings);
    Procedure sized = *work.procedure;
    sized.grid = work.grid;
    plan.models.push_back(sized.info());
    if (sized.is_tuned()) plan.select = rule_.name;
    if (work.own || work.shared) plan.inner = inner_spec((work.own ? work.own : work.shared)->tests.all());
    if (rule_.criterion && settings > 1) cells += settings;
    if (work.own) cells += work.own->tests.count() * (rule_.criterion ? 1 : settings);
    if (work.shared && work.shared != work.own) cells += work.shared->tests.count();
    if (work.own && std::ssize(work.own->rows) < std::ssize(rows)) {
      study_.diagnostics.note(
          compose("{} is tuned on a sample of about {}, then fitted on all. To tune on all, pass [tune-rows all].",
                  sized.label, counted(sized.tuning_rows, "row")));
    }
  }
  return cells;
}

void Tuner::rehearse(const Indices& rows) const { std::ignore = prepare(rows); }

std::vector<Tuner::Work> Tuner::prepare(const Indices& rows) const {
  std::map<Index, std::shared_ptr<const InnerSplits>> by_cap;
  const auto inner = [&](Index cap) {
    std::shared_ptr<const InnerSplits>& splits = by_cap[cap >= std::ssize(rows) ? 0 : cap];
    return splits ? splits : splits = draw(rows, cap);
  };
  std::vector<Work> works;
  for (const Procedure& procedure : procedures_) {
    const auto own = needs_inner_splits(procedure) ? inner(procedure.tuning_rows) : nullptr;
    works.push_back({&procedure, &rows, own, ranks_models_ ? inner(shared_cap_) : nullptr});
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
  const Index best = pick_best(entries, study_.problem.loss().has(can::higher_is_better), rule_.one_se);
  if (best < 0) {
    work.choice.failure = trim(failure);
    return;
  }
  if (!failure.empty()) study_.diagnostics.warn(failure + ". A setting that fails is never chosen", procedure.label);
  if (rule_.one_se && std::isnan(scores[best].standard_error))
    study_.diagnostics.warn("The inner splits give no standard error, so one-se chose as min does.");
  work.choice.threshold = scores[best].threshold;
  if (work.own == work.shared) work.choice.inner_error = scores[best].error;
  work.narrow_to(record.settings()[best]);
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
    return work.procedure->job(work.grid, *work.rows, {&work.whole_pointer, 1}, facts_request(*work.procedure));
  };
  search(engine, works, on_whole_set,
         [&](Work& work, const SearchRecord& record) { choose_by_criterion(work, record); });

  // The inner splits choose otherwise, and they tune the threshold in either case.
  const auto on_own_splits = [](Work& work) { return work.job_on(work.own.get()); };
  search(engine, works, on_own_splits, [&](Work& work, const SearchRecord& record) { choose_by_error(work, record); });
  for (Work* work : works) work->narrow_to(work->grid.settings.front());

  // To rank the models, each one's choice is scored on the same splits.
  const auto on_shared_splits = [](Work& work) {
    return work.job_on(work.shared != work.own ? work.shared.get() : nullptr);
  };
  search(engine, works, on_shared_splits, [&](Work& work, const SearchRecord& record) {
    work.choice.inner_error =
        score_setting(study_.problem, *work.procedure, work.shared->tests, record.cells_of(0)).error;
  });

  std::vector<std::vector<SharedChoice>> choices(by_set.size());
  for (std::size_t set = 0; set < by_set.size(); ++set) {
    for (Work& work : by_set[set]) choices[set].push_back(std::make_shared<const Choice>(std::move(work.choice)));
  }
  return choices;
}

}  // namespace foldwise
