#include "engine/engine.hpp"

#include "engine/wire.hpp"
#include "support/components.hpp"
#include "support/scratch.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// Five rows on a line, with the squares of their positions as targets, and two splits that test the ends.
struct Workshop {
  explicit Workshop(const std::string& spec, double last_target = 16)
      : data(synthetic_data({0, 1, 2, 3, 4}, {0, 1, 4, 9, last_target}, 0)) {
    for (const ModelHandle& one : models(spec)) {
      component = &one.instance().component();
      candidates.push_back(one.instance().setting());
    }
  }

  [[nodiscard]] Task task() const { return {component, candidates, rows, pointers, request}; }

  /// Also notes how many pieces were run, and how many of those the journal had.
  TaskOutcome run() {
    Engine engine({*data, settings, host, options}, {&component, 1}, {.task_rows = 5, .cost = {task().cell_count()}});
    TaskOutcome outcome = engine.run(std::vector{task()}).front();
    pieces = engine.task_count();
    reused = engine.reused_count();
    return outcome;
  }

  std::shared_ptr<const Data> data;
  const Component* component = nullptr;
  std::vector<Setting> candidates;
  Indices rows = first_indices(5);
  Splits ends{{{0}}, {{4}}};
  std::vector<const Split*> pointers = pointers_to(ends);
  Request request;
  TaskSettings settings{instance("loss", "absolute"), Scale::standard, 0, true};
  Services host = services();
  RunOptions options;
  Index pieces = 0;
  Index reused = 0;
};

std::vector<double> errors_of(const TaskOutcome& outcome) {
  std::vector<double> errors;
  for (const FitCell& cell : outcome.cells) errors.push_back(cell.error);
  return errors;
}

}  // namespace

TEST_CASE("each cell has its own error, however the task is cut") {
  // Row 0 is predicted as 1 and as (1 + 4) / 2; row 4, which is 16, as 9 and as (9 + 4) / 2.
  const std::vector<double> expected{1, 2.5, 7, 9.5};
  Workshop workshop("knn:k=1,2");
  CHECK(errors_of(workshop.run()) == expected);
  CHECK(workshop.pieces < 4);
  workshop.settings.shortcuts = false;
  CHECK(errors_of(workshop.run()) == expected);
  CHECK(workshop.pieces == 4);
}

TEST_CASE("a fit that fails is a cell with a message, and its neighbours are untouched") {
  const TaskOutcome outcome = Workshop("knn:k=1,50").run();
  CHECK((outcome.at(0, 0).error == 1 && outcome.at(1, 0).error == 7));
  CHECK((outcome.at(0, 1).failed() && outcome.at(1, 1).failed() && std::isnan(outcome.at(1, 1).error)));
}

TEST_CASE("the journal is used only for the same task on the same data") {
  const Scratch scratch;
  const auto reused_by = [&](Workshop&& workshop, const std::vector<double>& expected, Scale scale = Scale::standard) {
    workshop.options.journal = scratch.path("journal");
    workshop.settings.shortcuts = false;
    workshop.settings.scale = scale;
    CHECK(errors_of(workshop.run()) == expected);
    return workshop.reused;
  };
  CHECK(reused_by(Workshop("knn:k=1"), {1, 7}) == 0);
  CHECK(reused_by(Workshop("knn:k=1"), {1, 7}) == 2);
  CHECK(reused_by(Workshop("knn:k=1,2"), {1, 2.5, 7, 9.5}) == 2);
  CHECK(reused_by(Workshop("knn:k=1", 20), {1, 11}) == 0);
  CHECK(reused_by(Workshop("knn:k=1"), {1, 7}, Scale::none) == 0);
}

TEST_CASE("a task that one run asks for twice counts as reused only if an earlier run did it") {
  const Scratch scratch;
  Workshop workshop("knn:k=1");
  workshop.options.journal = scratch.path("journal");
  workshop.settings.shortcuts = false;
  for (const Index expected : {0, 4}) {
    Engine engine({*workshop.data, workshop.settings, workshop.host, workshop.options}, {&workshop.component, 1},
                  {.task_rows = 5, .cost = {2}});
    for (int repeat = 0; repeat < 2; ++repeat)
      CHECK(errors_of(engine.run(std::vector{workshop.task()}).front()) == std::vector<double>{1, 7});
    CHECK(engine.reused_count() == expected);
  }
}

TEST_CASE("progress rises to the whole, and a cancelled engine stops") {
  Workshop workshop("knn:k=1,2");
  workshop.settings.shortcuts = false;
  std::vector<double> shares;
  workshop.options.progress = [&](const Progress& progress) { shares.push_back(progress.share_done); };
  workshop.run();
  CHECK(distance(shares, std::vector{0.25, 0.5, 0.75, 1.0}) < 1e-15);

  const std::atomic<bool> cancel = true;
  workshop.host.cancel = &cancel;
  CHECK_THROWS_AS(workshop.run(), Cancelled);
}

TEST_CASE("an engine does not start for tasks that cannot fit in memory") {
  const Workshop workshop("knn:k=1");
  const Assignment assignment{*workshop.data, workshop.settings, workshop.host, workshop.options};
  check_refusal([&] { const Engine engine(assignment, {}, {.task_rows = Index{1} << 50U, .row_bytes = 8}); },
                {"memory"});
}

TEST_CASE("a worker answers with the predictions and the state of its fit") {
  Workshop workshop("linear");
  workshop.request = {.predictions = true, .state = true};
  const RemoteRunner worker(bundled(), briefing_bytes(*workshop.data, workshop.settings),
                            workshop.data->features.bytes(), nullptr);
  const TaskOutcome outcome = outcome_from(worker.answer(task_bytes(workshop.task())));
  // Least squares on the first four rows gives 3 x - 1.
  const FitCell::Details& details = *outcome.at(1, 0).details;
  CHECK(details.predictions.values.front() == doctest::Approx(11));
  CHECK(details.state->preprocessing.offsets == std::vector{1.5});
  CHECK(details.state->model == workshop.run().at(1, 0).details->state->model);
}
