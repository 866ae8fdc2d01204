#include "engine/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/runner.hpp"
#include "engine/wire.hpp"
#include "options/messages.hpp"
#include "pipeline/guest_rows.hpp"
#include "registry/catalog.hpp"
#include "registry/library.hpp"
#include "registry/loaded_code.hpp"
#include "system/archive.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"

namespace foldwise {
namespace {

Executor choose_executor(const Assignment& assignment, std::span<const Component* const> used) {
  const RunOptions& options = assignment.options;
  const Catalog& catalog = *assignment.services.catalog;
  // Collects the components that tasks call. The study's loss is among them, but its metrics are not.
  std::vector<const Component*> components{&assignment.settings.loss.component()};
  std::copy_if(used.begin(), used.end(), std::back_inserter(components),
               [](const Component* one) { return one->called_by() == CalledBy::tasks && one->guest() == nullptr; });
  // A worker process lacks the application's own classes. If one of them shadows a bundled splitter, a model in a
  // worker would silently get the bundled one, so that class counts as used.
  for (const Component& one : catalog.components()) {
    if (one.called_by() == CalledBy::components && one.library().empty() && catalog.shadows(one))
      components.push_back(&one);
  }
  const auto own =
      std::find_if(components.begin(), components.end(), [](const Component* one) { return one->library().empty(); });
  const bool outsider =
      std::any_of(components.begin(), components.end(), [](const Component* one) { return !one->bundled(); });
  Executor executor = options.executor;
  if (executor == Executor::automatic) {
    executor = options.timeout > 0 || (outsider && own == components.end()) ? Executor::processes : Executor::threads;
  }
  if (executor != Executor::threads && own != components.end()) {
    throw InvalidInput(
        fmt::format("the {} {} is this program's own class, which runs only on threads and without a timeout.",
                    (*own)->kind(), (*own)->name()));
  }
  if (executor != Executor::processes && options.timeout > 0) {
    throw InvalidInput(compose(
        "[timeout] needs worker processes, which can be stopped. Leave out [executor], or pass [executor processes]."));
  }
  return executor;
}

double task_memory(const Task& task) {
  const Split& split = *task.splits.front();
  const Index tested = task.swaps.empty() ? std::ssize(split.test) : 0;
  return static_cast<double>(split.training_count(std::ssize(task.rows)) + tested) * task.row_bytes;
}

/// How many settings from `first` on go into one piece. Steps are fitted once for all the settings that share them.
Index settings_together(const Task& task, Index first, bool shortcut) {
  if (task.steps.empty()) return shortcut ? std::ssize(task.settings) : 1;
  Index end = first + 1;
  while (end < std::ssize(task.settings) && have_same_steps(task.steps, task.settings[first], task.settings[end]))
    ++end;
  return end - first;
}

/// A digest of all that a study's tasks share. It covers every splitter's code, because a model may call any of them.
Digest digest_of(const Assignment& assignment) {
  const TaskSettings& settings = assignment.settings;
  Digest digest = assignment.data.digest();
  digest.add(packed(settings.loss.component().name(), settings.loss.setting(), settings.scale, settings.seed,
                    settings.shortcuts));
  digest.add(code_digest(host_library())).add(code_digest(settings.loss.component().library()));
  std::set<std::filesystem::path> seen;
  for (const Component& component : assignment.services.catalog->components()) {
    if (component.called_by() == CalledBy::components && !component.library().empty() &&
        seen.insert(component.library()).second) {
      digest.add(code_digest(component.library()));
    }
  }
  return digest;
}

}  // namespace

Engine::Engine(const Assignment& assignment, std::span<const Component* const> components, const Workload& workload)
    : assignment_(assignment),
      components_(components.begin(), components.end()),
      executor_(choose_executor(assignment, components)),
      commits_each_outcome_(
          executor_ != Executor::processes &&
          std::any_of(components.begin(), components.end(),
                      [](const Component* one) { return !one->bundled() && one->guest() == nullptr; })),
      cost_(workload.cost),
      pace_(workload.cost),
      memory_bytes_(require_memory_for(workload)) {}

int Engine::worker_count() const {
  if (workers_) return workers_->count();
  return executor_ == Executor::threads || assignment_.options.jobs <= 0 ? thread_count() : assignment_.options.jobs;
}

double Engine::seconds_expected() const {
  return cost_.total_seconds() / static_cast<double>(std::clamp<Index>(cost_.fits, 1, worker_count()));
}

/// How many tasks of `memory` bytes each may run at once. Large tasks take turns, and keep the cores busy with the
/// parallel loops inside them.
int Engine::lanes_for(double memory) const {
  if (executor_ == Executor::mpi) return std::numeric_limits<int>::max();
  const double budget = std::max(256e6 * worker_count(), static_cast<double>(assignment_.data.features.bytes().size()));
  const double room = memory > 50e6 ? std::min(budget, available_memory(thread_reservation * worker_count())) : budget;
  return static_cast<int>(std::clamp<double>(room / std::max(memory, 1.0), 1, worker_count()));
}

double Engine::require_memory_for(const Workload& workload) const {
  const auto values = static_cast<double>(assignment_.data.features.bytes().size());
  const double largest = workload.row_bytes * static_cast<double>(workload.task_rows);
  const int lanes = executor_ == Executor::mpi ? 0 : lanes_for(largest);
  const double tasks = lanes * largest + (executor_ == Executor::processes ? values : 0);
  const double reserved = thread_reservation * (executor_ == Executor::threads ? worker_count() : 1);
  require_memory(tasks, "fitting these models", compose("Lower [jobs], or take fewer rows or columns."), reserved);
  require_memory(tasks + workload.result_bytes, "keeping the predictions of every split",
                 "Take fewer splits, models or rows.", reserved);
  return values + workload.split_bytes + tasks + lanes * workload.cache_bytes + workload.result_bytes;
}

void Engine::cut(const Task& task, TaskOutcome& whole, std::vector<Piece>& pieces) const {
  whole = {std::ssize(task.settings), std::vector<FitCell>(task.cell_count())};
  const bool folds = may_use_folds(task, assignment_.data, assignment_.settings);
  const Index splits_a_piece = folds || task.request.fits_once ? std::ssize(task.splits) : 1;
  const bool shortcut = folds || may_use_path(task, assignment_.settings);
  Indices firsts{0};
  while (firsts.back() < whole.setting_count)
    firsts.push_back(firsts.back() + settings_together(task, firsts.back(), shortcut));
  Task part = task;
  for (Index split = 0; split < std::ssize(task.splits); split += splits_a_piece) {
    part.splits = task.splits.subspan(split, splits_a_piece);
    for (std::size_t run = 0; run + 1 < firsts.size(); ++run) {
      part.settings = task.settings.subspan(firsts[run], firsts[run + 1] - firsts[run]);
      pieces.push_back({part, &whole, split, firsts[run]});
    }
  }
}

/// The first part of a journal key: a digest of what all tasks share, and of the code of this task's model and steps.
///
/// There is none if the loss, the model or a step is a class of the application's own, because a change to its code
/// could not be detected. A guest is journalled if it gives a fingerprint of its code. Its state never is, since that
/// may contain code.
std::optional<Digest> Engine::code_key(const Task& task) {
  if (assignment_.settings.loss.component().library().empty()) return std::nullopt;
  if (!shared_digest_) shared_digest_ = digest_of(assignment_);
  Digest key = *shared_digest_;
  if (const fw_model_guest* guest = task.model->guest()) {
    if (guest->fingerprint == nullptr || task.request.state) return std::nullopt;
    return key.add(std::string_view(guest->fingerprint));
  }
  std::vector<const Component*> components{task.model};
  for (const StepUse& step : task.steps) components.push_back(step.component);
  for (const Component* component : components) {
    if (component->library().empty()) return std::nullopt;
    const auto [entry, added] = code_digests_.try_emplace(component);
    if (added) entry->second.add(code_digest(component->library()));
    key.add(entry->second);
  }
  return key;
}

void Engine::reuse_journal(std::vector<Piece>& pieces) {
  if (!journal_) journal_.emplace(assignment_.options.journal);
  for (Piece& piece : pieces) piece.key = code_key(piece.task);
  parallel_for(std::ssize(pieces), [&](Index index) {
    assignment_.services.throw_if_cancelled();
    if (pieces[index].key) pieces[index].key->add(task_bytes(pieces[index].task));
  });
  std::erase_if(pieces, [&](const Piece& piece) {
    const std::optional<std::string> bytes = piece.key ? journal_->find(*piece.key) : std::nullopt;
    if (!bytes) return false;
    if (!journalled_.contains(*piece.key)) ++reused_;
    accept(piece, outcome_from(*bytes), true);
    return true;
  });
}

void Engine::keep_in_journal(const Digest& key, std::string_view outcome) {
  journal_->keep(key, outcome);
  journalled_.insert(key);
  if (commits_each_outcome_) journal_->commit();
}

void Engine::accept(const Piece& piece, TaskOutcome outcome, bool reused) {
  if (std::ssize(outcome.cells) != piece.task.cell_count())
    throw Failure("a worker answered with the wrong number of cells");
  for (Index split = 0; split < std::ssize(piece.task.splits); ++split) {
    for (Index setting = 0; setting < outcome.setting_count; ++setting) {
      piece.whole->at(piece.first_split + split, piece.first_setting + setting) = std::move(outcome.at(split, setting));
    }
  }
  piece.whole->warnings.insert(piece.whole->warnings.end(), outcome.warnings.begin(), outcome.warnings.end());
  ++progress_.tasks_done;
  if (!assignment_.options.progress) return;
  pace_.finish(*piece.task.model, piece.seconds, reused ? std::nullopt : std::optional(outcome.seconds));
  pace_.report(progress_);
  assignment_.options.progress(progress_);
}

void Engine::announce(const Task& task, std::span<Piece> pieces) {
  progress_.tasks_known += std::ssize(pieces);
  if (!assignment_.options.progress || pieces.empty()) return;
  const double seconds = expected_seconds(task, assignment_.data, assignment_.settings, assignment_.services);
  for (Piece& piece : pieces) piece.seconds = seconds / static_cast<double>(pieces.size());
  pace_.announce(*task.model, seconds);
}

void Engine::start_workers() {
  if (executor_ == Executor::processes) {
    // Workers load the libraries from disk again. Their dependencies are checked only with a journal, which would
    // otherwise store the new code's results under the old code's key.
    std::set<std::filesystem::path> libraries{host_library()};
    for (const Component* component : components_) libraries.insert(component->library());
    libraries.erase("");
    for (const std::filesystem::path& library : libraries) require_unchanged(library, journal_.has_value());
  }
  workers_ = (executor_ == Executor::threads ? thread_workers
              : executor_ == Executor::mpi   ? mpi_workers
                                             : process_workers)(assignment_);
}

void Engine::start_guest_workers() {
  guest_data_ = data_for_guests(assignment_.data);
  guest_workers_ = thread_workers(
      {guest_data_ ? *guest_data_ : assignment_.data, assignment_.settings, assignment_.services, assignment_.options});
}

void Engine::run_pieces(std::span<const Piece> pieces, int lanes) {
  if (pieces.empty()) return;
  const bool of_guests = pieces.front().task.model->guest() != nullptr;
  const std::unique_ptr<Workers>& workers = of_guests ? guest_workers_ : workers_;
  if (!workers) of_guests ? start_guest_workers() : start_workers();
  std::vector<Task> tasks;
  tasks.reserve(pieces.size());
  for (const Piece& piece : pieces) tasks.push_back(piece.task);
  workers->run(tasks, lanes, [&](Index index, TaskOutcome outcome) {
    const Piece& piece = pieces[index];
    // A guest's failure may have been a crash of its own worker, so it is never journalled.
    if (of_guests) outcome.transient_failure |= std::ranges::any_of(outcome.cells, &FitCell::failed);
    const std::string bytes = piece.key && !outcome.transient_failure ? outcome_bytes(outcome) : "";
    const std::lock_guard lock(mutex_);
    if (!bytes.empty()) keep_in_journal(*piece.key, bytes);
    accept(piece, std::move(outcome), false);
  });
}

std::vector<TaskOutcome> Engine::run(std::span<const Task> tasks) {
  std::vector<TaskOutcome> outcomes(tasks.size());
  std::vector<Piece> pieces;
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    const std::size_t earlier = pieces.size();
    cut(tasks[task], outcomes[task], pieces);
    announce(tasks[task], std::span(pieces).subspan(earlier));
  }
  if (!assignment_.options.journal.empty()) reuse_journal(pieces);

  const auto of_guests = std::stable_partition(pieces.begin(), pieces.end(),
                                               [](const Piece& piece) { return piece.task.model->guest() == nullptr; });
  const auto small = std::stable_partition(pieces.begin(), of_guests,
                                           [&](const Piece& piece) { return task_memory(piece.task) > 50e6; });
  double largest = 0;
  std::for_each(pieces.begin(), small,
                [&](const Piece& piece) { largest = std::max(largest, task_memory(piece.task)); });
  const int lanes = lanes_for(largest);
  const auto rest = lanes < worker_count() ? small : pieces.begin();
  run_pieces({pieces.begin(), rest}, lanes);
  run_pieces({rest, of_guests}, std::numeric_limits<int>::max());
  run_pieces({of_guests, pieces.end()}, std::numeric_limits<int>::max());
  if (journal_) journal_->commit();
  return outcomes;
}

}  // namespace foldwise
