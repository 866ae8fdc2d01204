#include <foldwise/random.hpp>

#include "fitting.hpp"
#include "pipeline/pipeline.hpp"

namespace foldwise::testing {
namespace {

/// 60 rows of 4 levels, whose means lie far apart.
Sample shops() {
  Random random(1);
  Sample sample;
  for (int row = 0; row < 60; ++row) {
    sample.features.push_back(row % 4);
    sample.targets.push_back(row % 4 + random.normal());
  }
  return sample;
}

Numbers cross_fitted(const Sample& sample, const Indices& ids = {}) {
  const CategorySample categories(sample, 4);
  TrainingSet training = categories.training();
  training.rows.ids = ids;
  return TrainedStep("target-encode:smoothing=0", training).training_cells;
}

/// Whether the encoding of row `observed` depends on the target of row `changed`. A row of another level is changed the
/// other way, so that the prior stays.
bool depends(Sample sample, Index observed, Index changed, const Indices& ids = {}) {
  const double before = cross_fitted(sample, ids)[observed];
  sample.targets[changed] += 64;
  sample.targets[changed ^ 1] -= 64;
  return std::abs(cross_fitted(sample, ids)[observed] - before) > 1e-9;
}

TEST_CASE("target-encode smooths each level's weighted mean towards the prior") {
  // The weights have a mean of 1, and the prior is (0.5 + 4.5 + 10 + 5) / 4 = 5.
  const CategorySample data({{0, 0, 1, undefined}, {1, 3, 10, 5}, 0, {5, 15, 10, 10}}, 2);
  const TrainedStep step("target-encode:smoothing=2", data.training());
  CHECK(agree(step.of_values({0, 1, undefined}), {(5.0 + 10) / 4, (10.0 + 10) / 3, 5}));
  CHECK(step.transform->columns() == std::vector<NewColumn>{{"shop:mean", "shop"}});
}

TEST_CASE("target-encode takes a missing value as a level, and gives a new level the prior") {
  const CategorySample gappy({{0, 0, undefined, undefined}, {1, 3, 9, 11}}, 1);
  CHECK(agree(TrainedStep("target-encode:smoothing=0", gappy.training()).of_values({0, undefined, 1}), {2, 10, 6}));
  const CategorySample complete({{0, 0, 1, 1}, {1, 3, 9, 11}}, 2);
  CHECK(agree(TrainedStep("target-encode:smoothing=0", complete.training()).of_values({undefined, 2}), {6, 6}));
}

TEST_CASE("the host lets target-encode tell a new level from a missing value, also once it is loaded") {
  Data data;
  data.schema.features = {{.name = "shop", .categorical = true, .levels = {"old", "new"}, .has_gaps = true}};
  data.features = FeatureStore({0, 0, undefined, undefined}, 1);
  data.targets = {1, 3, 9, 11};
  data.finish();
  const Call call(services());
  const StepHandle step(instance("step", "target-encode:smoothing=0"));
  const Frame training(data, first_indices(4));
  const auto fitted = FittedStep::fit(step, training, {0}, data.rows(), {}, call).first;
  const auto loaded = FittedStep::load(step, fitted.state(), training.features, 0, call);

  // The code 2 stands for a level that only a further file has.
  const FeatureStore new_rows({0, undefined, 1, 2}, 1);
  const Indices all = first_indices(4);
  for (const auto& one : {fitted, loaded}) CHECK(agree(one.apply(new_rows, all, {}, call).gather(all), {2, 10, 6, 6}));
}

TEST_CASE("target-encode estimates the smoothing by an analysis of variance") {
  // The mean squares are 2 within and 32 between, so the true means vary by (32 - 2) / 2 and the smoothing is 2 / 15.
  const CategorySample distinct({{0, 0, 1, 1, 2, 2}, {0, 2, 4, 6, 8, 10}}, 3);
  CHECK(agree(TrainedStep("target-encode", distinct.training()).of_values({0, 1, 2}), {1.25, 5, 8.75}));

  const CategorySample alike({{0, 0, 1, 1}, {0, 10, 1, 11}}, 2);
  CHECK(agree(TrainedStep("target-encode", alike.training()).of_values({0, 1}), {5.5, 5.5}));
  const CategorySample identifiers({{0, 1, 2}, {0, 1, 8}}, 3);
  CHECK(agree(TrainedStep("target-encode", identifiers.training()).of_values({0, 2}), {3, 3}));
}

TEST_CASE("target-encode gives the share of the positive class, or of each of several") {
  const CategorySample two({{0, 0, 0, 1}, {0, 1, 1, 0}, 2}, 2);
  const TrainedStep binary("target-encode:smoothing=0", two.training());
  CHECK(binary.names() == Names{"shop:share of b"});
  CHECK(agree(binary.of_values({0, 1}), {2.0 / 3, 0}));

  const CategorySample three({{0, 1, 0, 0, 0, 0, 1, 1}, {0, 1, 1, 2}, 3}, 2);
  const TrainedStep several("target-encode:smoothing=0", three.training());
  CHECK(several.names().size() == 6);
  CHECK(agree(several.of_values({0, 1}, 2), {1.0 / 3, 2.0 / 3, 0, 0.5, 0, 0.5}));
}

TEST_CASE("target-encode encodes each training row from the other folds") {
  const Sample sample = shops();
  Numbers expected(60);
  for (const Split& split : Context(Call(services())).split("", 0, sample.rows())) {
    for (const Index row : split.test) {
      double sum = 0;
      double count = 0;
      for (const Index other : split.training_rows(60)) {
        if (sample.features[other] != sample.features[row]) continue;
        sum += sample.targets[other];
        ++count;
      }
      expected[row] = sum / count;
    }
  }
  CHECK(agree(cross_fitted(sample), expected));
}

TEST_CASE("target-encode shows a training row no target of its own, its group's or its copy's") {
  Sample sample = shops();
  Indices pairs;
  for (Index row = 0; row < 60; ++row) pairs.push_back(row % 20);
  Sample grouped = sample;
  grouped.groups = pairs;
  Index unprotected = 0;
  for (Index row = 0; row < 8; ++row) {
    CHECK_FALSE(depends(sample, row, row));
    CHECK_FALSE(depends(grouped, row, row + 20));
    CHECK_FALSE(depends(sample, row, row + 20, pairs));
    unprotected += depends(sample, row, row + 20) ? 1 : 0;
  }
  CHECK(unprotected > 0);
}

TEST_CASE("target-encode encodes a row in time from earlier rows only, and the earliest by the prior") {
  Sample sample = shops();
  for (int row = 0; row < 60; ++row) sample.times.push_back(row);
  CHECK(cross_fitted(sample)[0] == doctest::Approx(sample.rows().mean(sample.targets)));
  CHECK(depends(sample, 40, 0));
  for (const Index later : {40, 44, 56}) CHECK_FALSE(depends(sample, 40, later));
}

TEST_CASE("target-encode gives the prior to training rows that cannot be split, and warns") {
  const CategorySample data({.features = {0, 0, 1}, .targets = {1, 2, 6}, .groups = {7, 7, 7}}, 2);
  const TrainedStep step("target-encode", data.training());
  CHECK(agree(step.training_cells, {3, 3, 3}));
  CHECK(step.warnings.size() == 1);
}

}  // namespace
}  // namespace foldwise::testing
