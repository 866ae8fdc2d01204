#include "study/tuning/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "study/tuning/blending.hpp"
#include "system/archive.hpp"

namespace foldwise {
namespace {

/// To bound the memory, training sets are tuned in rounds. A round ends at this many training rows in all.
constexpr Index rows_a_round = 500'000;
/// A round also ends when it would keep this many predicted numbers for a blend.
constexpr Index numbers_a_round = 25'000'000;

Indices training_rows(const Placement& placement) {
  return gather<Index>(placement.rows, placement.split->training_rows(std::ssize(placement.rows)));
}

/// The choices, by placement and then by procedure. Equal training sets are tuned once.
std::vector<std::vector<SharedChoice>> make_choices(Engine& engine, const Tuner& tuner,
                                                    std::span<const Placement> placements) {
  if (!tuner.looks_at_rows()) {
    const Indices any = training_rows(placements.front());
    return {placements.size(), tuner.choose(engine, {&any, 1}).front()};
  }
  std::map<Digest, std::size_t> set_numbers;
  std::vector<std::size_t> set_of;
  std::vector<std::vector<SharedChoice>> by_set;
  std::vector<Indices> pending;
  Index pending_rows = 0;
  const Index numbers_a_set = tuner.numbers_kept(training_rows(placements.front()));
  for (const Placement& placement : placements) {
    Indices rows = training_rows(placement);
    const auto [entry, is_new] = set_numbers.emplace(Digest().add<Index>(rows), set_numbers.size());
    set_of.push_back(entry->second);
    if (is_new) pending_rows += std::ssize(pending.emplace_back(std::move(rows))) + 100;
    const bool has_room = pending_rows < rows_a_round && std::ssize(pending) * numbers_a_set < numbers_a_round;
    if (has_room && &placement != &placements.back()) continue;
    for (std::vector<SharedChoice>& choices : tuner.choose(engine, pending)) by_set.push_back(std::move(choices));
    pending.clear();
    pending_rows = 0;
  }
  std::vector<std::vector<SharedChoice>> choices;
  choices.reserve(placements.size());
  for (const std::size_t set : set_of) choices.push_back(by_set[set]);
  return choices;
}

/// For each placement, the index of the first one that has the same training rows, test rows and swaps.
Indices first_alike(std::span<const Placement> placements) {
  std::map<Digest, Index> firsts;
  Indices first;
  for (const auto& [rows, split, swaps] : placements) {
    Digest digest =
        Digest().add(reinterpret_cast<std::uintptr_t>(rows.data())).add(rows.size()).add<Index>(split->test);
    digest.add(reinterpret_cast<std::uintptr_t>(swaps.data()));
    if (split->training) digest.add<Index>(*split->training);
    first.push_back(firsts.emplace(digest, std::ssize(first)).first->second);
  }
  return first;
}

/// Placements that one task can run together. They share the rows, the swaps and the chosen setting, and either all
/// their splits list the training rows or none does.
struct Batch {
  std::size_t procedure;
  Indices placements{};
  std::vector<const Split*> splits{};
};

void add_batches(std::size_t procedure, std::span<const Trial> trials, std::span<const Placement> placements,
                 std::span<const Index> first, std::vector<Batch>& batches) {
  std::map<std::tuple<const Index*, std::size_t, bool, std::string, const Swap*>, std::size_t> numbers;
  std::string setting;
  const Choice* last = nullptr;
  for (Index index = 0; index < std::ssize(placements); ++index) {
    const auto& [rows, split, swaps] = placements[index];
    const Choice* choice = trials[index].choice.get();
    if (first[index] != index || split->test.empty() || choice == nullptr || !choice->failure.empty()) continue;
    if (std::exchange(last, choice) != choice) setting = packed(choice->setting);
    const auto [entry, is_new] = numbers.try_emplace(
        {rows.data(), rows.size(), split->training.has_value(), setting, swaps.data()}, batches.size());
    if (is_new) batches.push_back({procedure});
    batches[entry->second].placements.push_back(index);
    batches[entry->second].splits.push_back(split);
  }
}

FitCell with_threshold(const Problem& problem, const Placement& placement, const FitCell& cell, double threshold) {
  if (cell.failed() || std::isnan(threshold)) return cell;
  auto details = std::make_shared<FitCell::Details>(*cell.details);
  apply_threshold(threshold, details->predictions);
  const RowSubset test(problem.data().rows(), gather<Index>(placement.rows, placement.split->test));
  return {problem.loss().error(test.view(), details->predictions.view(), Call(problem.services())), details};
}

/// Some procedures, each with a trial for each placement. A trial without a choice is not fitted.
struct TrialTable {
  std::vector<const Procedure*> procedures{};
  std::vector<std::vector<Trial>> trials{};

  /// The trials of the procedure with that label, which is added if it is new.
  std::vector<Trial>& of(const Procedure& procedure, std::size_t placements) {
    const auto found = std::ranges::find(procedures, procedure.label, &Procedure::label);
    if (found != procedures.end()) return trials[found - procedures.begin()];
    procedures.push_back(&procedure);
    return trials.emplace_back(placements);
  }
};

/// The procedures, and then the further models that their blends have chosen.
TrialTable trial_table(std::span<const Procedure> procedures, std::span<const std::vector<SharedChoice>> choices) {
  TrialTable table;
  for (std::size_t procedure = 0; procedure < procedures.size(); ++procedure) {
    table.procedures.push_back(&procedures[procedure]);
    std::vector<Trial>& trials = table.trials.emplace_back(choices.size());
    for (std::size_t index = 0; index < choices.size(); ++index) {
      const SharedChoice& choice = choices[index][procedure];
      trials[index] = {choice, choice->failure.empty() ? FitCell{} : FitCell::failure(choice->failure)};
    }
  }
  for (std::size_t procedure = 0; procedure < procedures.size(); ++procedure) {
    for (std::size_t index = 0; index < choices.size(); ++index) {
      for (const Choice::Member& member : choices[index][procedure]->members)
        table.of(procedures[procedure].members[member.position], choices.size())[index].choice = member.choice;
    }
  }
  return table;
}

void fit_models(const Study& study, Engine& engine, std::span<const Placement> placements, std::span<const Index> first,
                TrialTable& table) {
  std::vector<Batch> batches;
  for (std::size_t procedure = 0; procedure < table.procedures.size(); ++procedure) {
    if (!table.procedures[procedure]->is_blend())
      add_batches(procedure, table.trials[procedure], placements, first, batches);
  }
  std::vector<Task> tasks;
  std::vector<std::string> labels;
  for (const Batch& batch : batches) {
    const Procedure& procedure = *table.procedures[batch.procedure];
    const Index leader = batch.placements.front();
    tasks.push_back(procedure.task({&table.trials[batch.procedure][leader].choice->setting, 1}, placements[leader].rows,
                                   batch.splits, procedure.for_report));
    tasks.back().swaps = placements[leader].swaps;
    labels.push_back(procedure.label);
  }
  const std::vector<TaskOutcome> outcomes = run_tasks(study, engine, tasks, labels);

  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    for (std::size_t split = 0; split < batches[batch].placements.size(); ++split) {
      const Index index = batches[batch].placements[split];
      Trial& trial = table.trials[batches[batch].procedure][index];
      trial.cell =
          with_threshold(study.problem, placements[index], outcomes[batch].cells[split], trial.choice->threshold);
    }
  }
}

void mix_blend(const Study& study, const Procedure& blend, std::span<const Placement> placements,
               std::span<const Index> first, TrialTable& table) {
  std::vector<const Trial*> members;
  for (const Procedure& member : blend.members) members.push_back(table.of(member, placements.size()).data());
  std::vector<Trial>& trials = table.of(blend, placements.size());
  study.for_each(std::ssize(placements), [&](Index index) {
    const Placement& placement = placements[index];
    const Choice& choice = *trials[index].choice;
    if (first[index] != index || placement.split->test.empty() || !choice.failure.empty()) return;
    std::vector<const FitCell*> cells;
    for (const Choice::Member& member : choice.members) cells.push_back(&members[member.position][index].cell);
    const FitCell mixed =
        blended_cell(study.problem, blend, choice, cells, placement.rows, *placement.split, blend.for_report);
    trials[index].cell = with_threshold(study.problem, placement, mixed, choice.threshold);
  });
}

}  // namespace

void place(std::span<const Index> rows, std::span<const Split> splits, std::vector<Placement>& placements) {
  for (const Split& split : splits) placements.push_back({rows, &split});
}

std::vector<std::vector<Trial>> run_trials(const Study& study, Engine& engine, const Tuner& tuner,
                                           std::span<const Placement> placements) {
  return try_choices(study, engine, tuner.procedures(), make_choices(engine, tuner, placements), placements);
}

std::vector<std::vector<Trial>> try_choices(const Study& study, Engine& engine, std::span<const Procedure> procedures,
                                            std::span<const std::vector<SharedChoice>> choices,
                                            std::span<const Placement> placements) {
  const Indices first = first_alike(placements);
  TrialTable table = trial_table(procedures, choices);
  fit_models(study, engine, placements, first, table);
  for (const Procedure& procedure : procedures) {
    if (procedure.is_blend()) mix_blend(study, procedure, placements, first, table);
  }
  table.trials.resize(procedures.size());
  for (std::vector<Trial>& some : table.trials) {
    for (std::size_t index = 0; index < some.size(); ++index) some[index].cell = some[first[index]].cell;
  }
  return std::move(table.trials);
}

const Trial* favoured_in_tuning(const Problem& problem, std::span<const Trial* const> trials) {
  const Trial* best = nullptr;
  for (const Trial* trial : trials) {
    if (best == nullptr ||
        is_better(trial->choice->inner_error, best->choice->inner_error, problem.loss().has(can::higher_is_better)))
      best = trial;
  }
  return best;
}

Predictions outputs_for_loss(const Problem& problem, Predictions predictions) {
  const Outputs needs = needs_of(problem.loss_instance().component());
  if (!needs.scores) predictions.scores = {};
  if (!needs.probabilities) predictions.probabilities = {};
  return predictions;
}

void rehearse_trials(const Study& study, const Tuner& tuner, std::span<const Placement> placements) {
  if (!tuner.looks_at_rows()) return;
  // Leave-one-out has too many training sets to try them all. The smallest are the likeliest to be refused, so only
  // those are tried.
  const auto size_of = [](const Placement& one) { return one.split->training_count(std::ssize(one.rows)); };
  std::vector<Placement> chosen(placements.begin(), placements.end());
  std::stable_sort(chosen.begin(), chosen.end(),
                   [&](const Placement& a, const Placement& b) { return size_of(a) < size_of(b); });
  chosen.resize(std::min<Index>(std::ssize(chosen), 10 + 4 * rows_a_round / std::ssize(chosen.front().rows)));
  study.for_each(std::ssize(chosen), [&](Index index) { tuner.rehearse(training_rows(chosen[index])); });
}

std::string first_failure(std::span<const Trial> trials) {
  for (const Trial& trial : trials) {
    if (!trial.cell.failed()) continue;
    const bool chosen = trial.choice->failure.empty() && !trial.choice->text.empty();
    return fmt::format("on split {}{}: {}", &trial - trials.data() + 1, chosen ? ", with " + trial.choice->text : "",
                       trial.cell.details->failure);
  }
  return {};
}

std::vector<Predictions> predictions_of(std::span<const Trial> trials) {
  std::vector<Predictions> predictions;
  predictions.reserve(trials.size());
  for (const Trial& trial : trials) predictions.push_back(trial.predictions());
  return predictions;
}

}  // namespace foldwise
