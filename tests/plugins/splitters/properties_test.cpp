#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include "support/components.hpp"

namespace foldwise::testing {
namespace {

/// Runs `property` on the same generated cases every time, and shows the smallest that fails.
void holds(const std::function<void()>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = 300;
  rc::detail::TestListenerAdapter listener;
  const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), parameters, listener);
  const bool passed = result.is<rc::detail::SuccessResult>();
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  CHECK_MESSAGE(passed, message.str());
}

/// From `low` up to, but without, `end`.
Index any_in(Index low, Index end) { return *rc::gen::resize(100, rc::gen::inRange(low, end)); }

/// At least 12 rows, 6 groups and 6 times; the first 6 rows are groups of their own, at the earliest times.
Sample any_sample(bool grouped, bool timed) {
  Sample sample{.class_count = any_in(0, 4)};
  if (sample.class_count == 1) sample.class_count = 6;
  const Index count = any_in(12, 50);
  for (Index row = 0; row < count; ++row) {
    sample.targets.push_back(any_in(0, std::max<Index>(sample.class_count, 1)));
    if (grouped) sample.groups.push_back(row < 6 ? -row : any_in(1, 12) * 1000);
    if (timed) sample.times.push_back(row < 6 ? -row : any_in(1, 15));
  }
  return sample;
}

struct Case {
  Sample sample;
  std::string spec;
  std::uint64_t seed = any_in(0, 1000);

  [[nodiscard]] Index count() const { return std::ssize(sample.targets); }
  [[nodiscard]] Splits draw() const { return splits(spec, sample.rows(), seed); }
};

std::string any_kfold() {
  const std::array options{":repeats=2", ":repeats=2:stratify=no", ":shuffle=no", ":shuffle=no:stratify=no"};
  return "kfold:k=" + std::to_string(any_in(2, 7)) + options[any_in(0, 4)];
}

std::string any_share() { return ":test=0." + std::to_string(any_in(1, 10)); }

Case any_timed_case() {
  Sample sample = any_sample(any_in(0, 2) == 1, true);
  const std::string series = "timeseries:k=" + std::to_string(any_in(1, 6));
  return {sample, any_in(0, 2) == 1 ? series : "holdout" + any_share()};
}

Case any_case() {
  const Index choice = any_in(0, 8);
  if (choice >= 6) return any_timed_case();
  const std::array<std::string, 6> specs{
      "given", any_kfold(), "holdout" + any_share(), "subsample:repeats=3" + any_share(), "loo", "bootstrap:repeats=9"};
  return {any_sample(choice == 0 || any_in(0, 2) == 1, false), specs[choice]};
}

TEST_CASE("no row and no group is on both sides of a split") {
  holds([] {
    const Case drawn = any_case();
    const auto unit = [&](Index row) { return drawn.sample.groups.empty() ? row : drawn.sample.groups[row]; };
    for (const Split& split : drawn.draw()) {
      std::set<Index> tested;
      for (const Index row : split.test) tested.insert(unit(row));
      RC_ASSERT(!tested.empty());
      RC_ASSERT(split.training_count(drawn.count()) > 0);
      for (const Index row : split.training_rows(drawn.count())) RC_ASSERT(!tested.contains(unit(row)));
    }
  });
}

TEST_CASE("splits do not depend on how the classes are numbered") {
  holds([] {
    const Case drawn = any_case();
    Case renumbered = drawn;
    for (double& label : renumbered.sample.targets) label = std::max<double>(drawn.sample.class_count - 1 - label, 0);
    RC_ASSERT((renumbered.draw() == drawn.draw()));
  });
}

TEST_CASE("each run of folds tests every row once") {
  holds([] {
    const std::array<std::string, 4> specs{"given", "loo", any_kfold(), any_kfold()};
    const Index choice = any_in(0, 4);
    const Case drawn{any_sample(choice == 0 || any_in(0, 2) == 1, false), specs[choice]};
    std::map<Index, Indices> times_tested;
    for (const Split& split : drawn.draw()) {
      RC_ASSERT(!split.training.has_value());
      times_tested[split.tag].resize(drawn.count());
      for (const Index row : split.test) ++times_tested[split.tag][row];
    }
    RC_ASSERT(std::ssize(times_tested) == (drawn.spec.find("repeats=2") == std::string::npos ? 1 : 2));
    for (const auto& run : times_tested)
      RC_ASSERT(std::count(run.second.begin(), run.second.end(), 1) == drawn.count());
  });
}

TEST_CASE("the sizes of folds, and their counts of each class, differ by at most 1") {
  holds([] {
    const Case drawn{any_sample(false, false), "kfold:k=" + std::to_string(any_in(2, 13))};
    for (Index label = -1; label < drawn.sample.class_count; ++label) {
      const auto counts = [&](Index row) { return label < 0 || drawn.sample.rows().label(row) == label; };
      std::set<Index> sizes;
      for (const Split& split : drawn.draw()) sizes.insert(std::count_if(split.test.begin(), split.test.end(), counts));
      RC_ASSERT(*sizes.rbegin() - *sizes.begin() <= 1);
    }
  });
}

TEST_CASE("every training row is earlier than every test row") {
  holds([] {
    const Case drawn = any_timed_case();
    for (const Split& split : drawn.draw()) {
      const std::vector<double> trained = gather<double>(drawn.sample.times, split.training_rows(drawn.count()));
      const std::vector<double> tested = gather<double>(drawn.sample.times, split.test);
      RC_ASSERT(*std::max_element(trained.begin(), trained.end()) < *std::min_element(tested.begin(), tested.end()));
    }
  });
}

}  // namespace
}  // namespace foldwise::testing
