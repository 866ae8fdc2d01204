// select, robust and log-target.
#include "fitting.hpp"

namespace foldwise::testing {
namespace {

double clipped(double z) { return z / std::hypot(1, z / 3); }

TEST_CASE("select keeps the columns with scikit-learn's largest F statistics, in their own order") {
  for (const bool classes : {false, true}) {
    for (const bool weighted : {false, true}) {
      const Sample sample = reference_table(classes, weighted);
      const Numbers ranking = reference(
          "steps", std::string(classes ? "ranking_classes" : "ranking_numbers") + (weighted ? "_weighted" : ""));
      for (int k = 1; k <= 12; ++k) {
        Numbers kept(ranking.begin(), ranking.begin() + k);
        std::ranges::sort(kept);
        const Numbers positions{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
        CHECK(TrainedStep("select:k=" + std::to_string(k), sample.training()).of_values(positions, 12) == kept);
      }
    }
  }
}

TEST_CASE("select breaks ties by position, and takes a constant column last") {
  // x2 is unrelated to the target. x3 and x4 differ only in their units, and x5 separates the classes.
  const Sample sample{
      {0.1, 1, 0.1, 1e6 + 3, 0, 0.1, 2, 0.2, 1e6 + 6, 0, 0.1, 1, 0.3, 1e6 + 9, 1, 0.1, 2, 0.7, 1e6 + 21, 1},
      {0, 0, 1, 1},
      2};
  const SparseSample sparse(sample);
  for (const TrainingSet& training : {sample.training(), sparse.training()}) {
    CHECK(TrainedStep("select:k=1", training).names() == Names{"x5"});
    CHECK(TrainedStep("select:k=2", training).names() == Names{"x3", "x5"});
    CHECK(TrainedStep("select:k=4", training).names() == Names{"x2", "x3", "x4", "x5"});
    CHECK(TrainedStep("select:k=5", training).warnings.empty());
    CHECK(TrainedStep("select:k=6", training).warnings ==
          Names{"select was given fewer columns than its k, and kept them all"});
  }
}

TEST_CASE("select passes on a column's name, source and scaling") {
  const Column age{sizeof(Column), "age", FW_COLUMN_NUMERIC, 40, 12, "age", 0};
  const Column town{sizeof(Column), "town=Ulm", FW_COLUMN_INDICATOR, 0, 1, "town", 0};
  const std::array columns{&age, &town};
  const Sample sample{{-1, 0, 1, 1}, {3, 4}};
  const auto made = TrainedStep("select:k=2", {sample.matrix(), sample.rows(), columns}).transform->columns();
  CHECK(made == std::vector<NewColumn>{{"age", "age", true, 40, 12}, {"town=Ulm", "town", true, 0, 1, true}});
}

TEST_CASE(
    "select gives sparse rows the cells that it gives dense ones, and keeps them sparse unless they are centred") {
  for (const bool classes : {false, true}) {
    Sample raw = reference_table(classes, true);
    for (double& cell : raw.features) cell = cell < 8 ? 0 : cell;
    for (const double offset : {0.0, 1.5}) {
      const SparseSample sample(raw, Numbers(12, offset), {1, 2, 3, 0, 5, 6, 7, 8, 9, 10, 11, 12});
      const TrainedStep sparse("select:k=5", sample.training());
      CHECK(sparse.training_cells == TrainedStep("select:k=5", sample.dense.training()).training_cells);
      CHECK(sparse.rows(sample.matrix()).view().is_sparse() == (offset == 0));
    }
  }
}

TEST_CASE("robust divides by the interquartile range, clips, and keeps gaps") {
  // The quartiles are 2, 4 and 6.
  const Sample sample{{1000, 1, 2, undefined, 3, 4, 5, 6}, Numbers(8)};
  const TrainedStep robust("robust", sample.training());
  CHECK(agree(robust.of_values({4, 8, -8, undefined, 1e308}), {0, 3 / std::sqrt(10), -3 / std::sqrt(2), undefined, 3}));
  CHECK(robust.transform->columns() == std::vector<NewColumn>{{"x1:robust", "x1", true}});
}

TEST_CASE("robust counts a weight as copies") {
  // As 1, 2, 3, 4, 4, 4, 4, 4, whose quartiles are 2.5, 4 and 4.
  const Sample sample{{1, 2, 3, 4}, Numbers(4), 0, {0.1, 0.1, 0.1, 0.5}};
  CHECK(agree(TrainedStep("robust", sample.training()).of_values({1}), {clipped(-2)}));
}

TEST_CASE("robust takes half the range if the quartiles are equal, and makes a constant column 0") {
  const auto scaled = [](const Numbers& column, double cell) {
    return TrainedStep("robust", Sample{column, Numbers(column.size())}.training()).of_values({cell});
  };
  CHECK(agree(scaled({0, 0, 0, 0, 0, 0, 10}, 10), {clipped(2)}));
  CHECK(agree(scaled({0.3, 0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2, 0.1 + 0.2, 2.3}, 1.3), {clipped(1)}));
  CHECK(scaled({7, 7, 7}, 100) == Numbers{0});
  CHECK(scaled({undefined, undefined}, 100) == Numbers{0});
}

TEST_CASE("log-target takes the logarithm, and inverts it") {
  const Sample sample{{0, std::exp(2) - 1}, {0, std::exp(2) - 1}};
  const TrainedStep step("log-target:shift=1", sample.training());
  CHECK(agree(step.training_cells, {0, 2}));
  Numbers predictions{0, std::log(5)};
  step.transform->invert(predictions, Call(services()));
  CHECK(agree(predictions, {0, 4}));
}

TEST_CASE("log-target refuses a target that is not positive, and names a shift that works") {
  for (const auto& [lowest, shift] :
       {std::pair(0.0, "shift=1"), {-2.5, "shift=4"}, {-1e20, "shift=1.0000000000000002e+20"}}) {
    const Sample sample{{5, lowest}, {5, lowest}};
    const std::string remedy = std::string("log-target:") + shift;
    CHECK_THROWS_WITH_AS(TrainedStep("log-target", sample.training()), doctest::Contains((remedy + ',').c_str()),
                         InvalidInput);
    CHECK_NOTHROW(TrainedStep(remedy, sample.training()));
  }
}

}  // namespace
}  // namespace foldwise::testing
