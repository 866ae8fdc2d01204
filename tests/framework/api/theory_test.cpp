#include <cmath>

#include "framework/api/fixtures.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

SimulateResult simulated(const std::string& generator, Index rows, Index trials, StudyOptions study,
                         Index test_rows = 2000) {
  if (study.split.empty()) study.split = "kfold:k=5";
  return simulate(registry(), {generator, rows, trials, test_rows, std::move(study)});
}

const Dataset& six_points() {
  static const Dataset data = dataset_of("x,y\n1,1\n2,3\n3,2\n4,5\n5,4\n6,6\n");
  return data;
}

}  // namespace

TEST_CASE("the shrunken mean has its closed-form bias and variance, and is best at sigma^2 / mu^2") {
  const SimulateResult result =
      simulated("constant:mean=1:sigma=2", 10, 6000, {.models = {"baseline:shrink=0,4,16"}}, 5);
  for (const SimulateResult::Candidate& one : result.candidates) {
    const double shrink = one.setting.real("shrink");
    CHECK(one.bias2 == near(std::pow(shrink / (10 + shrink), 2), 0.01));
    CHECK(one.variance == near(40 / std::pow(10 + shrink, 2), 0.015));
    CHECK(one.risk == near(4 + one.bias2 + one.variance, 1e-12));
  }
  CHECK(result.candidates[1].risk < std::min(result.candidates[0].risk, result.candidates[2].risk));
}

TEST_CASE("least squares has the variance M sigma^2 / N at its training inputs, and more at fresh ones") {
  const SimulateResult::Candidate fit =
      simulated("linear:features=4:sigma=1", 40, 2000, {.models = {"linear"}, .criteria = {"train", "cp"}})
          .candidates[0];
  // The training error is sigma^2 - v and Cp estimates sigma^2 + v, where v = 5 / 40.
  CHECK(1 - fit.criteria[0] == near(0.125, 0.015));
  CHECK((fit.criteria[1] - fit.criteria[0]) / 2 == near(0.125, 0.003));
  CHECK(fit.variance == near((1 + 1 / 40.0) * 38 / 34 - 1, 0.01));
  CHECK(fit.bias2 == near(0, 0.002));
}

TEST_CASE("the linear model wins on gaussians, and neighbours win on the mixture") {
  const StudyOptions both{.models = {"linear", "knn:k=7"}};
  const SimulateResult gaussians = simulated("gaussians", 200, 30, both, 10'000);
  CHECK(gaussians.bayes_risk == near(0.23975, 0.004));
  CHECK(gaussians.candidates[0].risk < gaussians.candidates[1].risk);
  const SimulateResult mixture = simulated("mixture", 200, 30, both);
  CHECK(mixture.candidates[1].risk < mixture.candidates[0].risk);
}

TEST_CASE("a misspecified model stays away from the truth, where the right one comes within p / 2N") {
  const SimulateResult result = simulated("linear:features=2:sigma=1", 400, 200, {.models = {"linear", "baseline"}});
  CHECK(result.candidates[0].kl == near(4 / 800.0, 0.001));
  CHECK(result.candidates[1].kl == near(std::log(result.candidates[1].risk) / 2, 0.005));
}

TEST_CASE("the default interval covers, and equal models are seldom told apart") {
  const SimulateResult result =
      simulated("gaussians", 100, 200, {.models = {"linear", "lda"}, .split = "kfold:repeats=5"});
  CHECK(result.candidates[0].coverage > 0.9);
  CHECK(result.candidates[0].coverage < 1);
  CHECK(result.comparisons[0].rejections < 0.08);
}

TEST_CASE("criteria count parameters as R does, and Cp takes its variance from the largest model") {
  const TuneResult result =
      tune(registry(), six_points(),
           {.models = {"baseline", "linear"}, .split = "loo", .criteria = {"aic", "bic", "cp", "vc"}});
  const std::vector<Rating>& line = result.candidates[1].ratings;
  CHECK(line[0].value == near(20.241429, 1e-7));
  CHECK(line[1].value == near(19.616707, 1e-7));
  CHECK(line[2].value == near(1.257143, 1e-6));
  CHECK(result.candidates[0].ratings[2].value == near(3.230952, 1e-6));
  CHECK((std::isnan(line[3].value) && !line[3].reason.empty()));
  CHECK(result.picks == Indices{1, 1, 1, -1});
}

TEST_CASE("a criterion chooses inside compare") {
  const CompareResult result = compare(registry(), Made(300, 1, false).dataset(),
                                       {.models = {"linear:degree=1..6"}, .split = "kfold:k=3", .select = "bic"});
  for (const Setting& setting : result.models[0].split_settings) CHECK(setting.integer("degree") == 1);
  CHECK(result.models[0].split_settings.size() == 3);
}

TEST_CASE("a bound gives its value, or the fewest rows that reach one") {
  CHECK(bound(registry(), {"vc:dimension=3:delta=0.05", 1000, 0.1}).value == near(0.550715, 1e-6));
  CHECK(bound(registry(), {.criterion = "hoeffding:delta=0.05", .epsilon = 0.01}).rows ==
        std::ceil(std::log(40) / 2e-4));
  CHECK(bound(registry(), {"vc:dimension=50", 100, 0.1}).vacuous);
}

TEST_CASE("lines in the plane realize Cover's number of labellings") {
  const ShatterResult result = shatter(registry(), {.model = "svm:kernel=linear:C=1e6", .dimensions = 2});
  CHECK(result.labellings == Indices{2, 4, 8, 14, 22});
  CHECK(result.vc_dimension == 3);
}

TEST_CASE("a learning curve follows the closed form of least squares") {
  const CurveResult result = curve(registry(), Made(4000, 10, false).dataset(),
                                   {{30, 1000}, {.models = {"linear"}, .split = "subsample:test=0.5:repeats=60"}});
  for (const CurveResult::Point& point : result.models[0].points) {
    const auto rows = static_cast<double>(point.rows);
    CHECK(point.training_error == near(1 - 11 / rows, 0.04));
    CHECK(point.error == near((1 + 1 / rows) * (rows - 2) / (rows - 12), 0.05));
  }
}

TEST_CASE("a learning curve shrinks by whole groups") {
  const Made made(150, 1, false);
  Indices groups;
  for (Index row = 0; row < 150; ++row) groups.push_back(row / 5);
  Arrays arrays = made.arrays();
  arrays.groups = groups;
  const CurveResult result = curve(registry(), Dataset(arrays), {{20, 100}, {.models = {"linear"}}});
  CHECK((result.models[0].points[0].rows == 20 && result.models[0].points[1].rows == 100));
}

TEST_CASE("a criterion picks the simplest exact fit") {
  const Dataset squares = dataset_of("x,y\n1,1\n2,4\n3,9\n4,16\n5,25\n6,36\n7,49\n8,64\n");
  CHECK(tune(registry(), squares, {.models = {"linear:degree=1..4"}, .split = "loo", .select = "bic"}).best == 1);
}

TEST_CASE("a macro average is over the classes that the test rows have") {
  const Dataset data = dataset_of("x,y\n0,a\n5,b\n9,c\n", {}, "x,y\n0,a\n5,b\n0,b\n");
  CHECK(compare(registry(), data, {.models = {"knn:k=1"}, .loss = "balanced-accuracy"}).models[0].error ==
        (1 + 0.5) / 2);
}
