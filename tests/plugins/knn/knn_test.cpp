#include "plugins/numerics/samples.hpp"

namespace foldwise::testing {
namespace {

/// Weighted means of the k nearest targets, by a stable sort of all distances that starts from the fixed shuffle.
std::vector<double> plain_means(const Sample& training, const Sample& test, Index k) {
  const Matrix features = training.matrix();
  const Matrix queries = test.matrix();
  const Rows rows = training.rows();
  std::vector<double> means;
  for (Index query = 0; query < queries.rows; ++query) {
    std::vector<double> distances(features.rows);
    for (Index row = 0; row < features.rows; ++row) {
      for (Index column = 0; column < features.columns; ++column) {
        distances[row] += std::pow(features(row, column) - queries(query, column), 2);
      }
    }
    Indices order = first_indices(features.rows);
    Random(features.rows).shuffle(order);
    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return distances[a] < distances[b]; });
    order.resize(k);
    const RowSubset nearest(rows, order);
    means.push_back(nearest.view().mean(nearest.view().targets));
  }
  return means;
}

void check_against_plain_loop(const Sample& training, const Sample& test, std::initializer_list<Index> ks) {
  for (const Index k : ks) {
    CAPTURE(k);
    const PredictionStore found = fit_and_predict("knn:k=" + std::to_string(k), training, test);
    CHECK(distance(found.values, plain_means(training, test, k)) < 1e-12);
  }
}

TEST_CASE("means and vote shares agree with scikit-learn") {
  const Sample queries = stored_queries("knn");
  CHECK(distance(fit_and_predict("knn:k=7", stored_sample("knn", "numbers", 0), queries).values,
                 reference("knn", "means")) < 1e-12);
  const auto classes = fit_and_predict("knn:k=7", stored_sample("knn", "classes", 3), queries, with_probabilities);
  CHECK(distance(classes.probabilities, reference("knn", "shares")) < 1e-12);
}

TEST_CASE("every search finds the plain loop's rows among ties, duplicates and large offsets") {
  struct Shape {
    const char* search;
    Index rows;
    Index columns;
  };
  for (const Shape shape : {Shape{"filter", 203, 5}, Shape{"filter in several chunks", 4500, 7},
                            Shape{"tree", 16000, 2}, Shape{"exhaustive", 160, 600}}) {
    INFO(shape.search);
    check_against_plain_loop(awkward_sample(shape.rows, shape.columns, 0, 1), awkward_sample(13, shape.columns, 0, 2),
                             {1, 20, 150});
  }
}

TEST_CASE("indicators that are looked up give the plain loop's rows, whatever a query has in those columns") {
  const Sample training = sample_with_indicators(2500, 0, 1);
  check_against_plain_loop(training, sample_with_indicators(55, 0, 2), {1, 20});
  check_against_plain_loop(training, gaussian_sample(7, 24, 0, 3), {1, 20});
}

TEST_CASE("a weighted prior has the same bits wherever the weights lie in memory") {
  Sample sample = gaussian_sample(200, 2, 2, 1);
  for (Index row = 0; row < 200; ++row) sample.weights.push_back(1 / std::sqrt(row + 1.0));
  // The fits are kept, so that each gets other addresses.
  std::vector<std::unique_ptr<Fitted>> fits;
  const auto probabilities = [&](Fitted& fitted) {
    return predict(fitted, sample.matrix(), 2, with_probabilities).probabilities;
  };
  for (int repeat = 0; repeat < 20; ++repeat) {
    fits.push_back(fit("knn:k=3:prior=50", sample));
    CHECK(distance(probabilities(*fits.back()), probabilities(*fits.front())) == 0);
  }
}

TEST_CASE("the tree finds the plain loop's rows when no distances tie") {
  check_against_plain_loop(gaussian_sample(20000, 3, 0, 1), gaussian_sample(20, 3, 0, 2), {1, 9});
}

TEST_CASE("neighbours that single precision cannot tell apart are told apart") {
  Sample training = gaussian_sample(300, 4, 0, 1);
  Sample test = gaussian_sample(20, 4, 0, 2);
  for (const double gap : {1e2, 1e3, 1e4, 1e9}) {
    for (Sample* sample : {&training, &test}) {
      for (std::size_t at = 0; at < sample->features.size(); at += 8) sample->features[at] += gap;
    }
    check_against_plain_loop(training, test, {1, 5});
  }
}

TEST_CASE("extreme units and remote queries change nothing") {
  for (const double unit : {0x1p-400, 0x1p-100, 0x1p100, 0x1p400}) {
    Sample training = gaussian_sample(100, 3, 0, 1);
    Sample test = gaussian_sample(10, 3, 0, 2);
    test.features[0] = 1e7;
    test.features[3] = 1e25;
    for (Sample* sample : {&training, &test}) {
      for (double& value : sample->features) value *= unit;
    }
    check_against_plain_loop(training, test, {3, 100});
  }
}

TEST_CASE("a tied vote goes to the tied class with the nearest row") {
  const Sample query{{0}, {0}};
  CHECK(fit_and_predict("knn:k=2", {{1, 2}, {1, 0}, 2}, query).values[0] == 1);
  CHECK(fit_and_predict("knn:k=2", {{1, 2}, {0, 1}, 2}, query).values[0] == 0);
  CHECK(fit_and_predict("knn:k=5", {{1, 2, 3, 4, 5}, {0, 2, 1, 1, 2}, 3}, query).values[0] == 2);
}

TEST_CASE("weights count in the vote") {
  const auto found =
      fit_and_predict("knn:k=3", {{1, 2, 3, 4}, {0, 0, 1, 0}, 2, {1, 1, 6, 100}}, {{0}, {0}}, with_probabilities);
  CHECK(distance(found, {2, {1}, {0.5}, {0.25, 0.75}}) == 0);
}

TEST_CASE("the prior adds votes of the mean weight, divided as the classes are") {
  // With a row added to each class, the shares are 6/8 and 2/8. The nearest row is the one of class 1.
  Sample sample{{1, 2, 3, 4, 5, 6}, {1, 0, 0, 0, 0, 0}, 2};
  for (const double weight : {1.0, 7.0}) {
    sample.weights.assign(6, weight);
    const auto found = [&](const std::string& prior) {
      return fit_and_predict("knn:k=1:prior=" + prior, sample, {{0}, {0}}, with_probabilities);
    };
    CHECK(distance(found("1"), {2, {1}, {0.25}, {0.75 / 2, 1.25 / 2}}) < 1e-12);
    CHECK(distance(found("4"), {2, {0}, {-0.2}, {3.0 / 5, 2.0 / 5}}) < 1e-12);
  }
}

TEST_CASE("only a search of classes with nothing typed has a prior") {
  const Sample sample{{1, 2, 3, 4, 5, 6}, {1, 0, 0, 0, 0, 0}, 2};
  const DataSummary data{.size = sizeof(DataSummary), .rows = 6, .columns = 1, .class_count = 2};
  const auto first_probability = [&](std::string_view spec) {
    const auto fitted = models(spec, &data).front().fit(sample.training(with_probabilities), Call(services()));
    return predict(*fitted, sample.matrix(), 2, with_probabilities).probabilities[0];
  };
  CHECK(first_probability("knn:k=1") == 0);
  CHECK(first_probability("knn") == doctest::Approx(0.5 * 0.75 / 1.5));
}

TEST_CASE("without columns every row is as near as any other") {
  const Sample sample{{}, {1, 3, 8}};
  CHECK(fit_and_predict("knn:k=3", sample, sample).values == std::vector<double>{4, 4, 4});
}

TEST_CASE("ties in distance favour no class of a sorted or alternating file") {
  // Each of 50 points has 40 copies, half of each class. Fair draws of 5 give a mean share of 0.5 +- 0.03.
  constexpr Index points = 50;
  constexpr Index rows = 40 * points;
  for (const Index run : {rows / 2, points, Index{1}}) {
    CAPTURE(run);
    Sample training{.class_count = 2};
    for (Index row = 0; row < rows; ++row) {
      training.features.push_back(static_cast<double>(run == 1 ? row / 40 : row % points));
      training.targets.push_back(static_cast<double>(row / run % 2));
    }
    const auto found = fit_and_predict("knn:k=5", training, training, with_probabilities);
    double share = 0;
    for (Index row = 0; row < rows; ++row) share += found.probabilities[2 * row + 1] / rows;
    CHECK(std::abs(share - 0.5) < 0.09);
  }
}

TEST_CASE("the path equals plain fits, and leaves out a k above the training size") {
  for (const Index class_count : {0, 2, 3}) {
    const Sample training = awkward_sample(90, 4, class_count, 1);
    const Sample test = awkward_sample(110, 4, class_count, 2);
    const Outputs outputs = class_count > 0 ? with_probabilities : Outputs{};
    const std::vector<ModelHandle> settings = models("knn:k=8,1,91,90,2:prior=0,3");
    const auto cells = path_cells(settings, training, test, outputs);
    CHECK(cells.size() == 8);
    for (const auto& [setting, cell] : cells) {
      const auto fitted = settings[setting].fit(training.training(outputs), Call(services()));
      CHECK(distance(cell, predict(*fitted, test.matrix(), class_count, outputs)) == 0);
    }
    CHECK_THROWS_AS(fit("knn:k=91", training), Failure);
  }
}

TEST_CASE("the default search stops at the training size") {
  DataSummary data{.size = sizeof(DataSummary), .rows = 12, .columns = 1};
  CHECK(models("knn", &data).size() == 12);
  data.rows = 500;
  CHECK(models("knn", &data).size() == 49);
}

TEST_CASE("the effective number of parameters is N / k") {
  CHECK(lookup(fit("knn:k=8", gaussian_sample(20, 1, 0, 1), {.facts = true})->facts(), "effective_parameters") == 2.5);
}

TEST_CASE("a model can be saved") {
  check_saving("knn:k=3:prior=0.5", awkward_sample(20, 3, 3, 1), with_probabilities, 2);
  check_saving("knn:k=3", awkward_sample(20, 3, 3, 1), with_probabilities);
  check_saving("knn:k=3", gaussian_sample(20, 2, 0, 1), {});
}

TEST_CASE("a search can be cancelled") { check_cancellation("knn:k=3", gaussian_sample(50, 2, 2, 1)); }

}  // namespace
}  // namespace foldwise::testing
