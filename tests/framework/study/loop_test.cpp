#include "study/tuning/loop.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "study/tuning/setting_score.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

std::vector<Setting> settings_with(const std::vector<double>& numbers) {
  std::vector<Setting> settings;
  for (const double number : numbers) settings.push_back({{{.name = "x", .number = number}}});
  return settings;
}

/// Stands in for the engine. The error of x on the split that tests row r is (x - 3)^2 + r, and a negative x fails.
struct Parabola {
  [[nodiscard]] SearchJob job(std::unique_ptr<SettingSearch> search) const {
    return {std::move(search), {.splits = pointers}};
  }

  std::vector<SearchRecord> run(std::span<const SearchJob> jobs) {
    return run_searches(jobs, [&](std::span<const Task> tasks, std::span<const std::string> /*labels*/) {
      std::vector<TaskOutcome> outcomes;
      tasks_by_round.push_back(std::ssize(tasks));
      for (const Task& task : tasks) outcomes.push_back(answer(task));
      return outcomes;
    });
  }

  static TaskOutcome answer(const Task& task) {
    TaskOutcome outcome{std::ssize(task.settings)};
    for (const Split* split : task.splits) {
      for (const Setting& setting : task.settings) {
        const double x = setting.real("x");
        outcome.cells.push_back(x < 0 ? FitCell::failure("negative")
                                      : FitCell{(x - 3) * (x - 3) + static_cast<double>(split->test[0])});
      }
    }
    return outcome;
  }

  Splits splits{{{0}}, {{1}}, {{2}}};
  std::vector<const Split*> pointers = pointers_to(splits);
  Indices tasks_by_round;
};

/// Tries every setting on the last split, and only the best of them on the others.
class TwoStages final : public SettingSearch {
 public:
  explicit TwoStages(const std::vector<double>& numbers) : next_{{settings_with(numbers), {2}}} {}

  std::vector<SettingProposal> ask() override { return std::exchange(next_, {}); }

  void tell(const SettingProposal& proposal, const Matrix& errors) override {
    if (errors.rows > 1) return;
    const std::span<const double> row = errors.row(0);
    next_ = {{{proposal.settings[std::min_element(row.begin(), row.end()) - row.begin()]}, {1, 0}}};
  }

 private:
  std::vector<SettingProposal> next_;
};

/// -1 where it was not tried, and -2 where it failed.
std::vector<double> errors_on_splits(const SearchRecord& record, Index candidate) {
  std::vector<double> errors;
  for (const FitCell* cell : record.cells_of(candidate))
    errors.push_back(cell == nullptr ? -1 : cell->failed() ? -2 : cell->error);
  return errors;
}

}  // namespace

TEST_CASE("a grid is one task, with every setting on every split") {
  Parabola parabola;
  const SearchJob job = parabola.job(exhaustive_search(settings_with({1, -1, 4}), 3));
  const SearchRecord record = parabola.run({&job, 1}).front();
  CHECK(parabola.tasks_by_round == Indices{1});
  CHECK(errors_on_splits(record, 0) == std::vector<double>{4, 5, 6});
  CHECK(errors_on_splits(record, 1) == std::vector<double>{-2, -2, -2});
  CHECK(errors_on_splits(record, 2) == std::vector<double>{1, 2, 3});
}

TEST_CASE("a search is told its errors, and a setting that it proposes again is the same candidate") {
  Parabola parabola;
  const SearchJob job = parabola.job(std::make_unique<TwoStages>(std::vector<double>{0, 2, 7}));
  const SearchRecord record = parabola.run({&job, 1}).front();
  REQUIRE(record.settings().size() == 3);
  CHECK(errors_on_splits(record, 0) == std::vector<double>{-1, -1, 11});
  CHECK(errors_on_splits(record, 1) == std::vector<double>{1, 2, 3});
  CHECK(errors_on_splits(record, 2) == std::vector<double>{-1, -1, 18});
}

TEST_CASE("searches share their rounds, and each goes on for as long as it asks") {
  Parabola parabola;
  std::vector<SearchJob> jobs;
  jobs.push_back(parabola.job(std::make_unique<TwoStages>(std::vector<double>{0, 5})));
  jobs.push_back(parabola.job(exhaustive_search(settings_with({3}), 3)));
  jobs.push_back(parabola.job(std::make_unique<TwoStages>(std::vector<double>{4, 9})));
  const std::vector<SearchRecord> records = parabola.run(jobs);
  CHECK(parabola.tasks_by_round == Indices{3, 2});
  CHECK(errors_on_splits(records[0], 1) == std::vector<double>{4, 5, 6});
  CHECK(errors_on_splits(records[1], 0) == std::vector<double>{0, 1, 2});
  CHECK(errors_on_splits(records[2], 0) == std::vector<double>{1, 2, 3});
}

TEST_CASE("only a candidate that was tried on every split has a score") {
  Parabola parabola;
  const SearchJob job = parabola.job(std::make_unique<TwoStages>(std::vector<double>{0, 2}));
  const SearchRecord record = parabola.run({&job, 1}).front();

  const auto data = synthetic_data({0, 1, 2}, {0, 1, 2}, 0);
  const StudyOptions options;
  const Problem problem(SharedCatalog(SharedCatalog(), &bundled()), *data, options);
  const Procedure procedure{"ridge", bundled().search("model", "ridge")};
  const TestSets tests(*data, problem.own_rows(), parabola.splits);
  CHECK(std::isnan(score_setting(problem, procedure, tests, record.cells_of(0)).error));
  CHECK(score_setting(problem, procedure, tests, record.cells_of(1)).error == 2);
}
