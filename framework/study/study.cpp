#include "study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

const StudyOptions& checked(const StudyOptions& options) {
  if (!(options.level > 0 && options.level < 1)) {
    throw InvalidInput(
        compose("[level] must lie between 0 and 1, as 0.95 does, and not be {}.", exact_text(options.level)));
  }
  if (options.run.jobs < 0 || options.run.jobs > 4096) throw InvalidInput(compose("[jobs] must be from 1 to 4096."));
  if (!(options.run.timeout >= 0)) throw InvalidInput(compose("[timeout] must be a number of seconds above 0."));
  if (options.tune_rows != 0 && options.tune_rows != all_rows && options.tune_rows < 10) {
    throw InvalidInput(compose("[tune-rows] must be at least 10, or all."));
  }
  return options;
}

}  // namespace

bool is_better(double a, double b, bool higher_is_better) {
  if (std::isnan(a) || std::isnan(b)) return !std::isnan(a);
  const double margin = std::isfinite(a) && std::isfinite(b) ? 1e-12 * std::max(std::abs(a), std::abs(b)) : 0;
  return higher_is_better ? a > b + margin : a < b - margin;
}

std::pair<std::string, Capabilities> task_of(const Data& data) {
  if (data.class_count() == 0) return {"regression", can::regression};
  return data.class_count() == 2 ? std::pair("two classes", can::binary)
                                 : std::pair("several classes", can::multiclass);
}

Outputs needs_of(const Component& loss) { return {loss.has(can::scores), loss.has(can::probabilities)}; }

Study::Study(SharedCatalog catalog, const Data& data, const StudyOptions& options)
    : catalog_(std::move(catalog)),
      data_(&data),
      options_(checked(options)),
      services_{catalog_.get(), options.run.cancel},
      ground_{configure_loss(options.loss.empty() ? defaults::loss(data_->class_count() > 0) : options.loss),
              options.scale, options.seed, options.shortcuts},
      loss_(as_loss(ground_.loss)),
      every_row_(first_indices(data_->row_count())) {}

const Component& Study::use(const Component& component) {
  if (std::find(used_.begin(), used_.end(), &component) == used_.end()) used_.push_back(&component);
  serial_ |= component.has(can::serial);
  return component;
}

Instance Study::configure(std::string_view kind, const std::string& spec) {
  Instance instance = catalog_->configure(kind, spec, Call(services_));
  use(instance.component());
  return instance;
}

Instance Study::configure_loss(const std::string& spec) {
  Instance instance = configure("loss", spec);
  const Component& loss = instance.component();
  if (const auto [task, capability] = task_of(*data_); !loss.has(capability)) {
    throw InvalidInput(
        compose("the loss {} does not apply to {}, which is what the target {} was taken for.\nChoose another, or "
                "check [task].",
                loss.name(), task, in_quotes(data_->schema.target)));
  }
  if (!data_->weights.empty() && loss.has(can::per_set) && !loss.has(can::weights)) {
    throw InvalidInput(compose("the loss {} takes no weights. Choose another, or leave out [weight].", loss.name()));
  }
  const Index classes = data_->class_count();
  PredictionStore trial = PredictionStore::with_room(1, classes, {classes > 0, classes > 0});
  std::fill(trial.probabilities.begin(), trial.probabilities.end(), 1.0 / static_cast<double>(classes));
  std::ignore = as_loss(instance).error(data_->first_rows(1), trial.view(), Call(services_));
  return instance;
}

std::uint64_t Study::seed_for(std::string_view purpose, std::span<const Index> rows) const {
  return Digest().add(options_.seed).add(purpose).add(rows).seed();
}

void Study::start(Index task_rows, double expected_cells) {
  std::vector<const Component*> in_tasks{&ground_.loss.component()};
  std::copy_if(used_.begin(), used_.end(), std::back_inserter(in_tasks),
               [](const Component* one) { return one->kind() == "model"; });
  engine_.emplace(Assignment{*data_, ground_, services_, options_.run}, in_tasks);
  engine_->expect(expected_cells);
  memory_ = engine_->require_memory_for(task_rows);
}

std::vector<TaskOutcome> Study::run(std::span<const Task> tasks, std::span<const std::string> labels) {
  std::vector<TaskOutcome> outcomes;
  const auto work = [&] { outcomes = engine_->run(tasks); };
  serial_ && engine_->executor() == Executor::threads ? with_threads(1, work) : work();
  for (std::size_t task = 0; task < labels.size(); ++task) {
    for (const std::string& warning : outcomes[task].warnings) warn(warning, labels[task]);
  }
  return outcomes;
}

void Study::for_each(Index count, const std::function<void(Index)>& body) const {
  const auto step = [&](Index index) {
    services_.throw_if_cancelled();
    body(index);
  };
  parallel_for(count, step, serial_ ? 1 : 0);
}

void Study::warn(const std::string& message, std::string_view subject) {
  const std::lock_guard lock(mutex_);
  ++warnings_[message][std::string(subject)];
}

void Study::keep_warnings(const Call& call, std::string_view subject) {
  for (const std::string& warning : call.warnings()) warn(warning, subject);
}

void Study::note(std::string message) {
  const std::lock_guard lock(mutex_);
  if (std::find(notes_.begin(), notes_.end(), message) == notes_.end()) notes_.push_back(std::move(message));
}

void Study::finish(StudyResult& result) const {
  static constexpr std::array<const char*, 3> scales{"standard", "range", "none"};
  static constexpr std::array<const char*, 4> executors{"auto", "threads", "processes", "mpi"};
  result.data = data_->info();
  result.plan.loss = options_.loss.empty() ? std::string(loss_.name()) : options_.loss;
  result.plan.higher_is_better = loss_.has(can::higher_is_better);
  result.plan.level = options_.level;
  result.plan.scale = scales[static_cast<std::size_t>(options_.scale)];
  result.plan.seed = options_.seed;

  result.warnings = data_->remarks.warnings;
  for (const auto& [message, counts] : warnings_) {
    std::vector<std::string> subjects;
    for (const auto& [subject, count] : counts) {
      if (!subject.empty())
        subjects.push_back(count > 1 ? fmt::format("{} ({})", subject, counted(count, "time")) : subject);
    }
    result.warnings.push_back(subjects.empty() ? message : listing(subjects, "and") + ": " + message);
  }

  RunInfo& run = result.run = {.dry_run = options_.dry_run,

                               .memory_bytes = memory_,
                               .data_hash = data_->digest().hex(),
                               .notes = data_->remarks.notes};
  run.notes.insert(run.notes.end(), notes_.begin(), notes_.end());
  for (const Component* component : used_) {
    run.plugins.push_back(
        {component->kind() + '/' + component->name(), component->description().revision, component->library()});
  }
  if (engine_) {
    run.jobs = engine_->worker_count();
    run.executor = executors[static_cast<std::size_t>(engine_->executor())];
    run.tasks = engine_->task_count();
    run.tasks_reused = engine_->reused_count();
  }
  run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

}  // namespace foldwise
