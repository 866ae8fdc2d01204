#include <doctest/doctest.h>

#include <set>

#include "support/components.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

Sample numbers(Index count) { return {.targets = std::vector<double>(count)}; }

/// Sorted by class.
Sample classes(const Indices& sizes) {
  Sample sample{.class_count = std::ssize(sizes)};
  for (Index label = 0; label < sample.class_count; ++label) {
    sample.targets.insert(sample.targets.end(), sizes[label], static_cast<double>(label));
  }
  return sample;
}

Indices tested_by_class(const Split& split, const Sample& sample) {
  Indices counts(sample.class_count);
  for (const Index row : split.test) ++counts[sample.rows().label(row)];
  return counts;
}

std::vector<double> fold_of_rows(const std::string& spec, const Sample& sample) {
  std::vector<double> folds(sample.targets.size(), -1);
  double fold = 0;
  for (const Split& split : splits(spec, sample.rows())) {
    for (const Index row : split.test) folds[row] = fold;
    ++fold;
  }
  return folds;
}

TEST_CASE("unshuffled folds and time splits are scikit-learn's") {
  const Sample sample{.targets = reference("splitters", "labels"), .class_count = 3};
  CHECK(fold_of_rows("kfold:k=4:shuffle=no:stratify=no", sample) == reference("splitters", "blocks"));
  CHECK(fold_of_rows("kfold:k=4:shuffle=no", sample) == reference("splitters", "stratified"));
  CHECK(fold_of_rows("timeseries:k=3:gap=2", sample) == reference("splitters", "timeseries"));
  std::vector<double> sizes;
  for (const Split& split : splits("timeseries:k=3:gap=2", sample.rows())) sizes.push_back(split.training_count(29));
  CHECK(sizes == reference("splitters", "timeseries_training"));
}

TEST_CASE("the classes' leftover rows go to different folds") {
  for (const Split& split : splits("kfold:k=3", classes({4, 4, 4}).rows())) CHECK(split.test.size() == 4);
}

TEST_CASE("a holdout rounds its total before sharing it among the classes") {
  const Sample sample = classes({5, 5});
  for (const Split& split : splits("subsample:test=0.3:repeats=20", sample.rows())) {
    CHECK(split.test.size() == 3);
    CHECK(std::abs(tested_by_class(split, sample)[0] - tested_by_class(split, sample)[1]) == 1);
  }
  CHECK(splits("holdout:test=0.3", sample.rows()).at(0).test.size() == 3);
}

TEST_CASE("a rare class reaches every fold") {
  const Sample sample = classes({195, 5});
  for (const Split& split : splits("kfold:k=5", sample.rows())) CHECK(tested_by_class(split, sample) == Indices{39, 1});
}

TEST_CASE("a rare class reaches every fold and the holdout when its rows hide in groups") {
  Sample sample = classes({195, 5});
  for (Index row = 0; row < 200; ++row) sample.groups.push_back(row % 50);
  for (const char* spec : {"kfold:k=5:repeats=10", "subsample:test=0.2"}) {
    for (const Split& split : splits(spec, sample.rows())) {
      CHECK(tested_by_class(split, sample) == Indices{39, 1});
      CHECK(split.stratified);
    }
  }
}

TEST_CASE("folds do not follow a file that is sorted by class") {
  const Sample sample = classes({3, 3, 3});
  for (const Split& split : splits("kfold:k=3", sample.rows()))
    CHECK(tested_by_class(split, sample) == Indices{1, 1, 1});
}

TEST_CASE("copies of a row stay on one side") {
  const Sample sample = numbers(6);
  const Indices ids{1, 1, 2, 2, 3, 3};
  Rows rows = sample.rows();
  rows.ids = ids;
  std::set<Indices> tests;
  for (const Split& split : splits("kfold:k=3:repeats=4", rows)) tests.insert(split.test);
  CHECK(tests == std::set<Indices>{{0, 1}, {2, 3}, {4, 5}});
}

TEST_CASE("groups of unequal size make even folds that differ between repeats") {
  Sample sample = numbers(820);
  for (Index size = 1; size <= 40; ++size) sample.groups.insert(sample.groups.end(), size, size);
  std::set<Indices> tests;
  for (const Split& split : splits("kfold:k=4:repeats=3", sample.rows())) {
    CHECK(std::abs(std::ssize(split.test) - 205) <= 10);
    tests.insert(split.test);
  }
  CHECK(tests.size() == 12);
}

TEST_CASE("a bootstrap draw that leaves no row out is skipped and counted") {
  const Sample sample = numbers(3);
  const Call call(services());
  const Splits draws = call.context().split("bootstrap:repeats=50", 0, sample.rows());
  CHECK(draws.size() < 50);
  CHECK(draws.size() + call.warnings().size() == 50);
  for (const Split& draw : draws) CHECK(draw.training_count(3) == 3);
}

TEST_CASE("a bootstrap leaves out 36.8% of the rows") {
  double tested = 0;
  for (const Split& split : splits("bootstrap:repeats=50", numbers(1000).rows())) tested += std::ssize(split.test);
  CHECK(std::abs(tested / 50'000 - 0.368) < 0.006);
}

TEST_CASE("subsampling tests every row equally often, even one alone in its class") {
  std::vector<double> shares(10);
  for (const Split& split : splits("subsample:test=0.2:repeats=4000", classes({1, 3, 6}).rows())) {
    for (const Index row : split.test) shares[row] += 1.0 / 4000;
  }
  CHECK(distance(shares, std::vector<double>(10, 0.2)) < 0.025);
}

TEST_CASE("given folds come in ascending order, and left-out groups in file order") {
  Sample sample = numbers(5);
  sample.groups = {7, -2, 7, 3, -2};
  CHECK(splits("given", sample.rows()) == Splits{{{1, 4}}, {{3}}, {{0, 2}}});
  CHECK(splits("loo", sample.rows()) == Splits{{{0, 2}}, {{1, 4}}, {{3}}});
}

TEST_CASE("with times a holdout tests the latest rows and drops their groups' past") {
  Sample sample = numbers(6);
  sample.times = {5, 1, 4, 2, 4, 3};
  CHECK(splits("holdout:test=0.5", sample.rows()) == Splits{{{0, 2, 4}}});
  sample.groups = {0, 1, 2, 0, 2, 3};
  CHECK(splits("holdout:test=0.5", sample.rows()) == Splits{{{0, 2, 4}, Indices{1, 5}}});
}

TEST_CASE("what cannot be split is refused with the remedy") {
  const auto refusal = [](const char* spec, const Sample& sample, const char* words) {
    CHECK_THROWS_WITH_AS(splits(spec, sample.rows()), doctest::Contains(words), InvalidInput);
  };
  refusal("kfold", numbers(9), "Lower k");
  refusal("kfold:shuffle=no:repeats=2", numbers(20), "shuffle=yes");
  refusal("timeseries:k=5", numbers(5), "Lower k");
  refusal("timeseries:k=2:gap=3", numbers(9), "Lower gap");
  refusal("given", numbers(9), "--fold");
  for (const char* spec : {"holdout", "subsample", "loo", "bootstrap"}) refusal(spec, numbers(1), "more data");
  refusal("kfold:k=3", {.targets = {0, 0, 0, 0}, .groups = {1, 1, 2, 2}}, "3 groups");
  refusal("holdout", {.targets = {0, 0}, .times = {1, 1}}, "distinct times");
  refusal("timeseries:k=1", {.targets = {0, 0, 0, 0}, .groups = {1, 2, 1, 2}, .times = {1, 1, 2, 2}}, "--group");
}

}  // namespace
}  // namespace foldwise::testing
