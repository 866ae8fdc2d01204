#include <cfenv>

#include "plugins/numerics/samples.hpp"

namespace foldwise::testing {
namespace {

constexpr std::string_view converged = "nn:lambda=10:epochs=5000:batch=1000";

double fact(std::string_view spec, const Sample& sample, std::string_view name) {
  return lookup(fit(spec, sample, {.facts = true})->facts(), name).value();
}

TEST_CASE("training reaches the optimum that scikit-learn finds for the same objective") {
  const Sample queries = stored_queries("nn");
  const auto numbers = fit_and_predict(converged, stored_sample("nn", "numbers", 0), queries);
  CHECK(distance(numbers.values, reference("nn", "fit.numbers")) < 0.05);
  const auto two = fit_and_predict(converged, stored_sample("nn", "two", 2), queries, with_probabilities);
  CHECK(distance(two.probabilities, reference("nn", "fit.two")) < 0.01);
  const auto three = fit_and_predict(converged, stored_sample("nn", "three", 3), queries, with_probabilities);
  CHECK(distance(three.probabilities, reference("nn", "fit.three")) < 0.01);
}

TEST_CASE("layers of any number and width learn a product of features") {
  const auto product_sample = [](std::uint64_t seed) {
    Sample sample = gaussian_sample(1000, 2, 0, seed);
    for (double& value : sample.features) value = std::tanh(value);
    for (Index row = 0; row < 1000; ++row)
      sample.targets[row] = sample.features[2 * row] * sample.features[2 * row + 1];
    return sample;
  };
  const Sample test = product_sample(2);
  for (const std::string hidden : {"48", "64x32", "21x17x9"}) {
    CAPTURE(hidden);
    const auto found = fit_and_predict("nn:lambda=0.01:epochs=200:hidden=" + hidden, product_sample(1), test);
    CHECK(distance(found.values, test.targets) < 0.1);
  }
}

TEST_CASE("a weight counts as that many copies of its row") {
  Sample weighted = gaussian_sample(40, 2, 2, 1);
  for (double& value : weighted.features) value /= 2;
  Indices copies = first_indices(40);
  for (Index row = 0; row < 40; ++row) {
    if (weighted.targets[row] == 1) copies.insert(copies.end(), 2, row);
  }
  const Sample copied = weighted.subset(copies);
  for (const double target : weighted.targets) weighted.weights.push_back(1 + 2 * target);
  const std::string spec = "nn:lambda=2:epochs=5000:batch=1000";
  CHECK(distance(fit_and_predict(spec, weighted, weighted, with_probabilities).probabilities,
                 fit_and_predict(spec, copied, weighted, with_probabilities).probabilities) < 0.02);
}

TEST_CASE("an overwhelming penalty leaves the weighted mean, with no subnormal number on the way") {
  const Sample sample = awkward_sample(60, 3, 0, 1);
  std::feclearexcept(FE_ALL_EXCEPT);
  const auto found = fit_and_predict("nn:lambda=1000:epochs=5000:batch=60", sample, sample);
  CHECK(std::fetestexcept(FE_UNDERFLOW) == 0);
  CHECK(distance(found.values, std::vector(60, sample.rows().mean(sample.targets))) < 1e-3);
}

TEST_CASE("large offsets change nothing") {
  const Sample near = awkward_sample(64, 3, 3, 1, 0);
  const Sample far = awkward_sample(64, 3, 3, 1, 1e9);
  CHECK(distance(fit_and_predict("nn", near, near, with_probabilities),
                 fit_and_predict("nn", far, far, with_probabilities)) == 0);
}

TEST_CASE("indicators that are looked up train the network that is trained when they are multiplied") {
  for (const Index classes : {0, 2, 5}) {
    for (const std::string spec : {"nn:epochs=3:hidden=80", "nn:epochs=3:hidden=20x7:clip=3:ramps=24"}) {
      const auto predictions = [&](double low) {
        return fit_and_predict(spec, sample_with_indicators(300, classes, 1, low),
                               sample_with_indicators(50, classes, 2, low), {.scores = classes > 0});
      };
      INFO(spec, ", ", classes, " classes");
      CHECK(distance(predictions(0), predictions(1)) < 1e-3);
    }
  }
}

TEST_CASE("ramps lead to the optimum that the same inputs give as columns") {
  // The thirteen values have a ramp between each two.
  Sample plain;
  Sample spelled_out;
  for (Index row = 0; row < 130; ++row) {
    const auto level = static_cast<double>(row % 13);
    plain.features.push_back(level / 8);
    plain.targets.push_back(std::sin(level));
    spelled_out.features.push_back(level / 8);
    for (Index ramp = 0; ramp < 12; ++ramp) spelled_out.features.push_back(row % 13 > ramp ? 0.5 : -0.5);
  }
  spelled_out.targets = plain.targets;
  CHECK(distance(fit_and_predict(std::string(converged) + ":ramps=12", plain, plain).values,
                 fit_and_predict(converged, spelled_out, spelled_out).values) < 0.02);
}

TEST_CASE("the seed alone decides the fit") {
  const Sample sample = gaussian_sample(50, 2, 0, 1);
  const auto with_seed = [&](std::uint64_t seed) {
    return predict(*first_setting("nn").fit(sample.training(), Call(services(), seed)), sample.matrix(), 0).values;
  };
  CHECK(with_seed(1) == with_seed(1));
  CHECK(with_seed(1) != with_seed(2));
}

TEST_CASE("the default schedule is the longer of 300 steps and 20 epochs") {
  CHECK(fact("nn", gaussian_sample(96, 1, 2, 1), "nn.epochs") == 100);
  CHECK(fact("nn", gaussian_sample(999, 1, 2, 1), "nn.epochs") == 20);
  CHECK(fact("nn", gaussian_sample(1280, 1, 2, 1), "nn.epochs") == 30);
}

TEST_CASE("patience stops a network before it memorizes noise") {
  const Sample training = gaussian_sample(300, 20, 0, 1);
  const Sample test = gaussian_sample(500, 20, 0, 2);
  const auto risk = [&](const std::string& spec) {
    std::vector<double> losses = fit_and_predict(spec, training, test).values;
    for (Index row = 0; row < 500; ++row) losses[row] = std::pow(losses[row] - test.targets[row], 2);
    return test.rows().mean(losses);
  };
  CHECK(fact("nn:lambda=0:epochs=200:patience=3", training, "nn.epochs") < 20);
  CHECK(risk("nn:lambda=0:epochs=200:patience=3") < risk("nn:lambda=0:epochs=200"));
}

TEST_CASE("rows that cannot be split are trained to the end, with a warning") {
  const Sample sample{{1}, {4}};
  const Call call(services());
  const auto fitted = first_setting("nn:patience=2").fit(sample.training(), call);
  CHECK(predict(*fitted, sample.matrix(), 0).values[0] == 4);
  CHECK(call.warnings().size() == 1);
}

TEST_CASE("without columns the probabilities are the class shares") {
  const Sample sample{{}, {0, 2, 2, 2}, 3};
  const auto found = fit_and_predict("nn:epochs=3000", sample, {{}, {0}}, with_probabilities);
  CHECK(distance(found.probabilities, std::vector{0.25, 0.0, 0.75}) < 0.02);
}

TEST_CASE("weights are counted without padding") {
  CHECK(fact("nn:hidden=5x3", gaussian_sample(10, 2, 3, 1), "nn.weights") == 3 * 5 + 6 * 3 + 4 * 3);
}

TEST_CASE("a malformed list of layers is refused") {
  for (const std::string hidden : {"0", "64x", "x8", "8x-1", "1.5", "wide", "99999999999999999999"}) {
    CHECK_THROWS_AS(first_setting("nn:hidden=" + hidden), InvalidInput);
  }
}

TEST_CASE("a fit that diverges fails") { CHECK_THROWS_AS(fit("nn:rate=1e30", gaussian_sample(50, 2, 0, 1)), Failure); }

TEST_CASE("the clip gives a mistyped value about the prediction of a large one") {
  // The target is the feature, which is even on [-1, 1]. With an interquartile range of 1, the clipped value of x is
  // x / sqrt(1 + (x / 3)^2), which stays below 3. A network of ReLU units goes on from its data in a straight line.
  Sample line;
  for (Index row = 0; row <= 400; ++row) line.features.push_back(static_cast<double>(row) / 200 - 1);
  line.targets = line.features;
  const Sample queries{{0.5, 100, 1e300, -100}, {0, 0, 0, 0}};
  const auto clipped = fit_and_predict("nn:lambda=0.1:clip=3", line, queries).values;
  CHECK(std::abs(clipped[0] - 0.5) < 0.03);
  CHECK((clipped[1] > 1 && clipped[1] < 4));
  CHECK(std::abs(clipped[2] - clipped[1]) < 0.01);
  CHECK((clipped[3] < -1 && clipped[3] > -4));
  CHECK(fit_and_predict("nn:lambda=0.1", line, {{100}, {0}}).values[0] > 30);
}

TEST_CASE("the clip changes nothing for columns of one or two values") {
  Sample sample = gaussian_sample(80, 3, 0, 1);
  for (std::size_t at = 0; at < sample.features.size(); ++at) {
    sample.features[at] = at % 3 == 2 || sample.features[at] > static_cast<double>(at % 3) ? 5 : 0;
  }
  CHECK(distance(fit_and_predict("nn:lambda=1:epochs=5:clip=2", sample, sample),
                 fit_and_predict("nn:lambda=1:epochs=5", sample, sample)) < 1e-3);
}

TEST_CASE("ramps let a short training learn a zigzag") {
  // Twelve ramps part the thirteen values, so any function of them is linear in the inputs.
  Sample zigzag;
  for (Index row = 0; row < 390; ++row) {
    zigzag.features.push_back(static_cast<double>(row % 13));
    zigzag.targets.push_back(static_cast<double>(row % 13 % 2));
  }
  const auto miss = [&](const std::string& ramps) {
    return distance(fit_and_predict("nn:lambda=0:epochs=100:ramps=" + ramps, zigzag, zigzag).values, zigzag.targets);
  };
  CHECK(miss("12") < 0.05);
  CHECK(miss("0") > 0.3);
}

TEST_CASE("ramps are shared among the columns of more than two values") {
  // The columns have 2, 4 and 40 values. With one hidden unit, there is a weight for each input and three more.
  Sample sample;
  for (Index row = 0; row < 40; ++row) {
    for (const Index values : {2, 4, 40}) sample.features.push_back(static_cast<double>(row % values));
    sample.targets.push_back(static_cast<double>(row));
  }
  const auto ramps = [&](const std::string& most) {
    return fact("nn:hidden=1:ramps=" + most, sample, "nn.weights") - 6;
  };
  CHECK(ramps("1") == 0);
  CHECK(ramps("5") == 2 + 2);
  CHECK(ramps("10") == 3 + 5);
  CHECK(ramps("1000") == 3 + 12);
}

TEST_CASE("only a search with nothing typed has the clip and the ramps") {
  const Sample sample = gaussian_sample(50, 2, 0, 1);
  const DataSummary data{.size = sizeof(DataSummary), .rows = 50, .columns = 2, .mean_weight = 1};
  const auto first_fit = [&](std::string_view spec) {
    return predict(*models(spec, &data).front().fit(sample.training(), Call(services())), sample.matrix(), 0);
  };
  CHECK(distance(first_fit("nn:lambda=1"), fit_and_predict("nn:lambda=1:clip=0:ramps=0", sample, sample)) == 0);
  CHECK(distance(first_fit("nn"), fit_and_predict("nn:lambda=0.25:clip=6:ramps=100", sample, sample)) == 0);
}

TEST_CASE("a model can be saved") {
  check_saving("nn:hidden=3:clip=2:ramps=6", awkward_sample(20, 3, 3, 1), with_probabilities, 2);
  check_saving("nn:hidden=3:ramps=6", gaussian_sample(20, 2, 0, 1), {}, 2);
  check_saving("nn:hidden=5x3", awkward_sample(20, 3, 3, 1), with_probabilities);
  check_saving("nn:hidden=4", gaussian_sample(20, 2, 0, 1), {});
}

TEST_CASE("a fit can be cancelled") { check_cancellation("nn:epochs=1000000000", gaussian_sample(50, 2, 2, 1)); }

}  // namespace
}  // namespace foldwise::testing
