#include "study/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "text/numbers.hpp"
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
  Grid grid;
  Choice choice{};
  Split whole{};
  const Split* whole_pointer = nullptr;

  [[nodiscard]] std::vector<Entry> entries() const {
    std::vector<Entry> all;
    for (const Setting& setting : grid.settings) all.push_back({&procedure->model(), &setting, undefined});
    return all;
  }

  void narrow_to(Index setting) {
    choice.setting = grid.settings[setting];
    choice.text = setting_text(choice.setting, grid.axes);
    grid.settings = {choice.setting};
  }
};

Indices sample_rows(const Study& study, std::span<const Index> rows, Index cap, Index least_units) {
  if (cap == 0 || std::ssize(rows) <= cap) return {rows.begin(), rows.end()};
  const RowSubset all(study.data().rows(), rows);
  const Call call(study.services(), study.seed_for("sample", rows));
  const std::string share = exact_text(static_cast<double>(cap) / static_cast<double>(rows.size()));
  try {
    Indices positions = call.context().split(defaults::sample(share), call.context().seed(), all.view()).front().test;
    std::sort(positions.begin(), positions.end());
    if (unit_count(RowSubset(all.view(), positions).view()) >= least_units) return gather<Index>(rows, positions);
  } catch (const InvalidInput&) {
    // As below: the groups are too few to spare any.
  }
  return {rows.begin(), rows.end()};
}

Tuner::Tuner(Study& study, std::span<const Procedure> procedures, bool ranks_models)
    : study_(study), procedures_(procedures), rule_(study) {
  for (const Procedure& procedure : procedures) {
    if (procedure.is_tuned() && shared_cap_ != 0)
      shared_cap_ = procedure.tuning_rows == 0 ? 0 : std::max(shared_cap_, procedure.tuning_rows);
  }
  ranks_models_ = ranks_models && shared_cap_ >= 0;
  if (!study.options().inner.empty()) study.configure("splitter", study.options().inner);
}

bool Tuner::looks_at_rows() const {
  return std::any_of(procedures_.begin(), procedures_.end(),
                     [](const Procedure& one) { return one.is_tuned() || one.depends_on_rows; });
}

bool Tuner::needs_inner_splits(const Procedure& procedure) const {
  return procedure.tunes_threshold || (procedure.is_tuned() && !rule_.criterion);
}

std::string Tuner::inner_spec(const Rows& rows) const {
  return study_.options().inner.empty()
             ? defaults::inner_split(unit_count(rows), !rows.times.empty(), parse_spec(study_.options().split))
             : study_.options().inner;
}

std::shared_ptr<const Tuner::InnerSplits> Tuner::draw(const Indices& rows, Index cap) const {
  Indices sample = sample_rows(study_, rows, cap);
  const RowSubset subset(study_.data().rows(), sample);
  const Call call(study_.services(), study_.seed_for("inner", sample));
  try {
    Splits splits =
        draw_splits(study_.catalog().configure("splitter", inner_spec(subset.view()), call), subset.view(), call);
    return std::make_shared<const InnerSplits>(study_.data(), std::move(sample), std::move(splits));
  } catch (const InvalidInput& error) {
    throw InvalidInput(
        compose("tuning cannot split a training set of {}: {}\nChange [inner], or give each parameter one value.",
                counted(std::ssize(rows), "row"), error.what()));
  }
}

Index Tuner::describe(std::span<const Index> rows, PlanInfo& plan) const {
  Index cells = 0;
  for (const Work& work : prepare({rows.begin(), rows.end()})) {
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
      study_.note(
          compose("{} is tuned on a sample of about {}, then fitted on all. To tune on all, pass [tune-rows all].",
                  sized.label, counted(sized.tuning_rows, "row")));
    }
  }
  return cells;
}

std::vector<Tuner::Work> Tuner::prepare(const Indices& rows) const {
  std::map<Index, std::shared_ptr<const InnerSplits>> by_cap;
  const auto inner = [&](Index cap) {
    std::shared_ptr<const InnerSplits>& splits = by_cap[cap >= std::ssize(rows) ? 0 : cap];
    return splits ? splits : splits = draw(rows, cap);
  };
  std::vector<Work> works;
  for (const Procedure& procedure : procedures_) {
    const auto own = needs_inner_splits(procedure) ? inner(procedure.tuning_rows) : nullptr;
    Grid grid = own ? procedure.grid_for(study_, own->rows, fewest_training_rows(own->splits, std::ssize(own->rows)))
                    : procedure.grid_for(study_, rows, std::ssize(rows));
    works.push_back({&procedure, &rows, own, ranks_models_ ? inner(shared_cap_) : nullptr, std::move(grid)});
  }
  return works;
}

void Tuner::round(std::span<Work* const> works, const std::function<std::optional<Task>(Work&)>& propose,
                  const std::function<void(Work&, const TaskOutcome&)>& reduce) const {
  std::vector<Work*> proposers;
  std::vector<Task> tasks;
  std::vector<std::string> labels;
  for (Work* work : works) {
    const std::optional<Task> task = work->choice.failure.empty() ? propose(*work) : std::nullopt;
    if (!task) continue;
    proposers.push_back(work);
    tasks.push_back(*task);
    labels.push_back(work->procedure->label);
  }
  const std::vector<TaskOutcome> outcomes = study_.run(tasks, labels);
  study_.for_each(std::ssize(tasks), [&](Index task) { reduce(*proposers[task], outcomes[task]); });
}

void Tuner::choose_by_criterion(Work& work, const TaskOutcome& outcome) const {
  const NamedCriterion criterion = name_criterion(study_, rule_.name, rule_.criterion->instance());
  const std::vector<Rating> ratings = rate_cells(study_, criterion.handle, outcome.cells, std::ssize(*work.rows));
  const Index best = pick_by(criterion, work.entries(), ratings);
  if (best < 0) {
    work.choice.failure =
        compose("[select {}] applies to none of its settings: {}", rule_.name, ratings.front().reason);
    return;
  }
  if (lookup(ratings[best].extras, FW_EXTRA_VACUOUS) == 1.0)
    study_.warn("the bound that chose its setting is vacuous", work.procedure->label);
  work.narrow_to(best);
}

void Tuner::choose_by_error(Work& work, const TaskOutcome& outcome) const {
  const Procedure& procedure = *work.procedure;
  std::vector<Entry> entries = work.entries();
  std::vector<Score> scores;
  std::string failure;
  for (Entry& entry : entries) {
    const Score& score =
        scores.emplace_back(score_setting(study_, procedure, work.own->tests, outcome, std::ssize(scores)));
    std::tie(entry.value, entry.standard_error) = std::pair(score.error, score.standard_error);
    if (failure.empty() && !score.failure.empty())
      failure = fmt::format("{} failed in tuning, {}", setting_text(*entry.setting, work.grid.axes), score.failure);
  }
  const Index best = pick_best(entries, study_.loss().has(can::higher_is_better), rule_.one_se);
  if (best < 0) {
    work.choice.failure = trim(failure);
    return;
  }
  if (!failure.empty()) study_.warn(failure + ". A setting that fails is never chosen", procedure.label);
  if (rule_.one_se && std::isnan(scores[best].standard_error))
    study_.warn("The inner splits give no standard error, so one-se chose as min does.");
  work.choice.threshold = scores[best].threshold;
  if (work.own == work.shared) work.choice.inner_error = scores[best].error;
  work.narrow_to(best);
}

std::vector<std::vector<SharedChoice>> Tuner::choose(std::span<const Indices> training_sets) const {
  std::vector<std::vector<Work>> by_set(training_sets.size());
  study_.for_each(std::ssize(by_set), [&](Index set) { by_set[set] = prepare(training_sets[set]); });
  std::vector<Work*> works;
  for (std::vector<Work>& some : by_set)
    std::transform(some.begin(), some.end(), std::back_inserter(works), [](Work& work) { return &work; });

  const auto on_splits = [](const Work& work, const InnerSplits& inner) {
    Request request = work.procedure->for_loss;
    request.predictions |= inner.splits.size() == 1;  // Its standard error comes from the rows.
    return Task{&work.procedure->model(), work.grid.settings, inner.rows, inner.pointers, request};
  };
  const auto for_criterion = [&](Work& work) -> std::optional<Task> {
    if (!rule_.criterion || work.grid.settings.size() == 1) return std::nullopt;
    work.whole_pointer = &(work.whole = resubstitution(std::ssize(*work.rows)));
    return Task{&work.procedure->model(),
                work.grid.settings,
                *work.rows,
                {&work.whole_pointer, 1},
                facts_request(*work.procedure)};
  };
  round(works, for_criterion, [&](Work& work, const TaskOutcome& outcome) { choose_by_criterion(work, outcome); });
  round(
      works, [&](Work& work) { return work.own ? std::optional(on_splits(work, *work.own)) : std::nullopt; },
      [&](Work& work, const TaskOutcome& outcome) { choose_by_error(work, outcome); });
  for (Work* work : works) work->narrow_to(0);
  round(
      works,
      [&](Work& work) {
        return work.shared && work.shared != work.own ? std::optional(on_splits(work, *work.shared)) : std::nullopt;
      },
      [&](Work& work, const TaskOutcome& outcome) {
        work.choice.inner_error = score_setting(study_, *work.procedure, work.shared->tests, outcome, 0).error;
      });

  std::vector<std::vector<SharedChoice>> choices(by_set.size());
  for (std::size_t set = 0; set < by_set.size(); ++set) {
    for (Work& work : by_set[set]) choices[set].push_back(std::make_shared<const Choice>(std::move(work.choice)));
  }
  return choices;
}

}  // namespace foldwise
