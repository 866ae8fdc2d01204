#include "study/tuning/trials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/outputs.hpp"
#include "system/archive.hpp"

namespace foldwise {
namespace {

/// Bounds the row lists, and the predictions of all their settings, that one round of tuning holds.
constexpr Index rows_a_round = 500'000;

Indices training_rows(const Placement& placement) {
  return gather<Index>(placement.rows, placement.split->training_rows(std::ssize(placement.rows)));
}

/// For each placement, one choice a procedure. Equal training sets are tuned once.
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
  for (const Placement& placement : placements) {
    Indices rows = training_rows(placement);
    const auto [entry, is_new] = set_numbers.emplace(Digest().add<Index>(rows), set_numbers.size());
    set_of.push_back(entry->second);
    if (is_new) pending_rows += std::ssize(pending.emplace_back(std::move(rows))) + 100;
    if (pending_rows < rows_a_round && &placement != &placements.back()) continue;
    for (std::vector<SharedChoice>& choices : tuner.choose(engine, pending)) by_set.push_back(std::move(choices));
    pending.clear();
    pending_rows = 0;
  }
  std::vector<std::vector<SharedChoice>> choices;
  choices.reserve(placements.size());
  for (const std::size_t set : set_of) choices.push_back(by_set[set]);
  return choices;
}

/// For each placement, the first one with the same rows on both sides.
Indices first_alike(std::span<const Placement> placements) {
  std::map<Digest, Index> firsts;
  Indices first;
  for (const auto& [rows, split] : placements) {
    Digest digest =
        Digest().add(reinterpret_cast<std::uintptr_t>(rows.data())).add(rows.size()).add<Index>(split->test);
    if (split->training) digest.add<Index>(*split->training);
    first.push_back(firsts.emplace(digest, std::ssize(first)).first->second);
  }
  return first;
}

/// The placements that share rows, a setting and a form, which one task can take together.
struct Batch {
  std::size_t procedure;
  Indices placements{};
  std::vector<const Split*> splits{};
};

void add_batches(std::size_t procedure, std::span<const Trial> trials, std::span<const Placement> placements,
                 std::span<const Index> first, std::vector<Batch>& batches) {
  std::map<std::tuple<const Index*, std::size_t, bool, std::string>, std::size_t> numbers;
  std::string setting;
  const Choice* last = nullptr;
  for (Index index = 0; index < std::ssize(placements); ++index) {
    const auto& [rows, split] = placements[index];
    const Choice* choice = trials[index].choice.get();
    if (first[index] != index || split->test.empty() || !choice->failure.empty()) continue;
    if (std::exchange(last, choice) != choice) setting = packed(choice->setting);
    const auto [entry, is_new] =
        numbers.try_emplace({rows.data(), rows.size(), split->training.has_value(), setting}, batches.size());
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

}  // namespace

void place(std::span<const Index> rows, std::span<const Split> splits, std::vector<Placement>& placements) {
  for (const Split& split : splits) placements.push_back({rows, &split});
}

std::vector<std::vector<Trial>> run_trials(const Study& study, Engine& engine, const Tuner& tuner,
                                           std::span<const Placement> placements) {
  const std::span<const Procedure> procedures = tuner.procedures();
  const Indices first = first_alike(placements);
  std::vector<std::vector<Trial>> trials(procedures.size());
  for (const std::vector<SharedChoice>& choices : make_choices(engine, tuner, placements)) {
    for (std::size_t procedure = 0; procedure < procedures.size(); ++procedure) {
      const std::string& failure = choices[procedure]->failure;
      trials[procedure].push_back({choices[procedure], failure.empty() ? FitCell{} : FitCell::failure(failure)});
    }
  }

  std::vector<Batch> batches;
  for (std::size_t procedure = 0; procedure < procedures.size(); ++procedure)
    add_batches(procedure, trials[procedure], placements, first, batches);
  std::vector<Task> tasks;
  std::vector<std::string> labels;
  for (const Batch& batch : batches) {
    const Procedure& procedure = procedures[batch.procedure];
    const Index leader = batch.placements.front();
    tasks.push_back(procedure.task({&trials[batch.procedure][leader].choice->setting, 1}, placements[leader].rows,
                                   batch.splits, procedure.for_report));
    labels.push_back(procedure.label);
  }
  const std::vector<TaskOutcome> outcomes = run_tasks(study, engine, tasks, labels);

  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    for (std::size_t split = 0; split < batches[batch].placements.size(); ++split) {
      const Index index = batches[batch].placements[split];
      Trial& trial = trials[batches[batch].procedure][index];
      trial.cell =
          with_threshold(study.problem, placements[index], outcomes[batch].cells[split], trial.choice->threshold);
    }
  }
  for (std::vector<Trial>& some : trials) {
    for (std::size_t index = 0; index < some.size(); ++index) some[index].cell = some[first[index]].cell;
  }
  return trials;
}

void rehearse_trials(const Study& study, const Tuner& tuner, std::span<const Placement> placements) {
  if (!tuner.looks_at_rows()) return;
  // Leave-one-out has too many training sets to try them all. What is refused is a small one, so those go first.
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
