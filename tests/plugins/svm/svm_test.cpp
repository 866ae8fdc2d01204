#include "plugins/numerics/samples.hpp"

namespace foldwise::testing {
namespace {

const std::vector<double>& scores_or_numbers(const PredictionStore& store) {
  return store.class_count > 0 ? store.scores : store.values;
}

std::vector<double> decisions(std::string_view spec, const Sample& training, const Sample& test) {
  return scores_or_numbers(fit_and_predict(spec, training, test, scores_for(training)));
}

std::vector<std::string> warnings_of(std::string_view spec, const Sample& sample, Outputs outputs = {}) {
  const Call call(services());
  const auto fitted = model(spec).fit(sample.training(outputs), call);
  return call.warnings();
}

TEST_CASE("every kernel agrees with LIBSVM on weighted classes and numbers") {
  const std::map<std::string, std::string> kernels{{"rbf", "kernel=rbf:gamma=0.5"},
                                                   {"linear", "kernel=linear"},
                                                   {"poly", "kernel=polynomial:gamma=0.5:degree=2:offset=1"}};
  for (const auto& kernel : kernels) {
    for (const auto& task : std::map<std::string, Index>{{"numbers", 0}, {"two", 2}, {"three", 3}}) {
      const std::string key = kernel.first + "." + task.first;
      CAPTURE(key);
      const auto found = decisions("svm:" + kernel.second + ":C=2:epsilon=0.3:tolerance=1e-6",
                                   stored_sample("svm", task.first, task.second), stored_queries("svm"));
      CHECK(distance(found, reference("svm", key)) < 2e-4);
    }
  }
}

TEST_CASE("a linear kernel with a large C finds the optimal hyperplane and its margin") {
  // The hulls are closest at (1, 1), between (2, 0) and (0, 2), and at (3, 3). So f = (x1 + x2) / 2 - 2.
  const Sample sample{{2, 0, 0, 2, 0, 0, -1, 1, 3, 3, 5, 3, 4, 6}, {0, 0, 0, 0, 1, 1, 1}, 2};
  const auto fitted = fit("svm:kernel=linear:C=1e6:tolerance=1e-6", sample, {.facts = true});
  const NamedNumbers plane = fitted->coefficients();
  CHECK(lookup(plane, "intercept").value() == doctest::Approx(-2));
  CHECK(lookup(plane, "x1").value() == doctest::Approx(0.5));
  CHECK(lookup(plane, "x2").value() == doctest::Approx(0.5));
  CHECK(lookup(fitted->facts(), "svm.margin").value() == doctest::Approx(std::sqrt(2)));
  CHECK(lookup(fitted->facts(), "svm.support_vectors") == 3);
}

TEST_CASE("coefficients are in the units of the user's file") {
  // The file has u = 10 + 4 x, and the boundary x = 1 is at u = 14.
  const Sample sample{{0, 2}, {0, 1}, 2};
  const Column column{sizeof(Column), "u", FW_COLUMN_NUMERIC, 10, 4};
  const std::array columns{&column};
  const TrainingSet training{sample.matrix(), sample.rows(), columns, {.facts = true}};
  const NamedNumbers plane = model("svm:kernel=linear:C=100").fit(training, Call(services()))->coefficients();
  CHECK(lookup(plane, "u").value() == doctest::Approx(0.25));
  CHECK(lookup(plane, "intercept").value() == doctest::Approx(-3.5));
}

TEST_CASE("the VC dimension counts the kernel's monomials") {
  const auto dimension = [](const std::string& spec) {
    return lookup(fit(spec, gaussian_sample(10, 2, 2, 1), {.facts = true})->facts(), "vc_dimension");
  };
  CHECK(dimension("svm:kernel=linear") == 3);
  CHECK(dimension("svm:kernel=polynomial:degree=2:offset=1") == 6);
  CHECK(dimension("svm:kernel=polynomial:degree=2") == 4);
  CHECK(dimension("svm:kernel=rbf") == infinity);
}

TEST_CASE("with no free coefficient the bias is the middle of its optimal range") {
  // Both coefficients stop at C, so w = 0.2, and any bias from -1 to 0.6 is optimal.
  const Sample sample{{0, 2}, {0, 1}, 2};
  CHECK(distance(decisions("svm:kernel=linear:C=0.1", sample, sample), std::vector{-0.2, 0.2}) < 1e-7);
}

TEST_CASE("the path equals plain fits to the tolerance, among ties, duplicates, weights and large offsets") {
  for (const Index class_count : {0, 2}) {
    const Sample training = awkward_sample(400, 4, class_count, 1);
    const Sample test = awkward_sample(70, 4, class_count, 2);
    const Outputs outputs = scores_for(training);
    for (const auto& [tolerance, allowed] : std::map<std::string, double>{{"1e-3", 2e-2}, {"1e-6", 2e-4}}) {
      const auto settings =
          models("svm:kernel=rbf,linear:C=4,0.01,1:gamma=0.1,2:epsilon=0.1,0.5:tolerance=" + tolerance);
      const auto cells = path_cells(settings, training, test, outputs);
      CHECK(cells.size() == settings.size());
      for (const auto& [setting, cell] : cells) {
        const auto fitted = settings[setting].fit(training.training(outputs), Call(services()));
        const PredictionStore plain = predict(*fitted, test.matrix(), class_count, outputs);
        CHECK(distance(scores_or_numbers(cell), scores_or_numbers(plain)) < allowed);
      }
    }
  }
}

TEST_CASE("the path calibrates as plain fits do") {
  const Sample sample = awkward_sample(150, 3, 3, 1);
  const auto settings = models("svm:C=1,4:gamma=0.1,1:tolerance=1e-6");
  const auto cells = path_cells(settings, sample, sample, with_probabilities);
  CHECK(cells.size() == 4);
  for (const auto& [setting, cell] : cells) {
    const auto fitted = settings[setting].fit(sample.training(with_probabilities), Call(services()));
    CHECK(distance(cell, predict(*fitted, sample.matrix(), 3, with_probabilities)) < 1e-3);
  }
}

TEST_CASE("indicators that are looked up give the machine that their differences give") {
  // The larger problem is solved a few variables at a time, and the smaller at once.
  for (const Index rows : {200, 1300}) {
    const auto predictions = [&](double low) {
      return fit_and_predict("svm:C=20:gamma=0.2:tolerance=1e-5", sample_with_indicators(rows, 2, 1, low),
                             sample_with_indicators(50, 2, 2, low), with_probabilities);
    };
    CHECK(distance(predictions(0), predictions(1)) < 1e-3);
  }
}

TEST_CASE("a small cache gives the same machine") {
  const Sample sample = gaussian_sample(500, 3, 2, 1);
  const auto with_cache = [&](const std::string& megabytes) {
    return decisions("svm:C=2:gamma=0.5:tolerance=1e-6:cache=" + megabytes, sample, sample);
  };
  CHECK(distance(with_cache("0.2"), with_cache("100")) < 1e-4);
  CHECK(distance(with_cache("0.0001"), with_cache("100")) < 1e-4);
}

TEST_CASE("offsets of the features and units of the target change nothing") {
  const Sample near = awkward_sample(100, 3, 0, 1, 0);
  Sample far = awkward_sample(100, 3, 0, 1, 1e9);
  for (double& target : far.targets) target = 5 + 1e-6 * target;
  for (const std::string spec : {"svm:tolerance=1e-6", "svm:tolerance=1e-6:kernel=linear"}) {
    std::vector<double> restored = decisions(spec + ":C=1e-6", far, far);
    for (double& value : restored) value = (value - 5) / 1e-6;
    CHECK(distance(restored, decisions(spec + ":C=1", near, near)) < 1e-4);
  }
}

TEST_CASE("default searches follow the spread of the columns and of the target") {
  const Sample sample = gaussian_sample(60, 2, 0, 1);
  const DataSummary data{sizeof(DataSummary), 60, 2, 0, 8, 3, 1};
  const auto settings = models("svm", &data);
  REQUIRE(settings.size() == 12);
  const auto last = predict(*settings.back().fit(sample.training(), Call(services())), sample.matrix(), 0);
  CHECK(distance(last.values, decisions("svm:C=48:gamma=0.5:epsilon=0.3", sample, sample)) < 1e-2);
}

TEST_CASE("calibration stops once enough rows of each class have been held out") {
  // The true probability is the normal distribution function of x. Each of five folds has about 300 rows of a class.
  const Sample sample = gaussian_sample(3000, 1, 2, 1);
  const Sample queries{{-1, 0, 1}, {0, 0, 0}};
  const auto found = [&](const std::string& more) {
    return fit_and_predict("svm:kernel=linear:C=1" + more, sample, queries, with_probabilities).probabilities;
  };
  CHECK(distance(found(":calibration=1"), std::vector{0.841, 0.159, 0.5, 0.5, 0.159, 0.841}) < 0.05);
  CHECK(found(":calibration=1") == found(":calibration=250"));
  CHECK(found(":calibration=250") != found(":calibration=350"));
  CHECK(found(":calibration=1400") == found(""));
}

TEST_CASE("a path calibrates each setting on its own folds") {
  const Sample sample = gaussian_sample(300, 2, 2, 1);
  const std::vector<ModelHandle> settings = models("svm:C=1:gamma=0.5:calibration=10,1000");
  const auto cells = path_cells(settings, sample, sample, with_probabilities);
  REQUIRE(cells.size() == 2);
  for (const auto& [setting, cell] : cells) {
    const auto fitted = settings[setting].fit(sample.training(with_probabilities), Call(services()));
    CHECK(distance(cell, predict(*fitted, sample.matrix(), 2, with_probabilities)) < 1e-9);
  }
}

TEST_CASE("calibrated probabilities approach the true ones") {
  // The class is that of x + noise > 0, whose probability is the normal distribution function of x.
  const Sample queries{{-1.5, -0.5, 0, 0.5, 1.5}, {0, 0, 0, 0, 0}};
  const auto found =
      fit_and_predict("svm:kernel=linear:C=1", gaussian_sample(3000, 1, 2, 1), queries, with_probabilities);
  for (Index row = 0; row < 5; ++row) {
    CHECK(std::abs(found.probabilities[2 * row + 1] - std::erfc(-queries.features[row] / std::sqrt(2)) / 2) < 0.035);
  }
  // Of three classes the middle one is |x + noise| < 1/2: at x = 0 they have 0.309, 0.383 and 0.309.
  const auto three =
      fit_and_predict("svm:kernel=linear:C=1", gaussian_sample(3000, 1, 3, 1), {{0}, {0}}, with_probabilities);
  CHECK(distance(three.probabilities, std::vector{0.309, 0.383, 0.309}) < 0.035);
}

TEST_CASE("a machine that memorizes noise is not calibrated into confidence") {
  Sample sample = gaussian_sample(300, 5, 2, 1);
  Random(2).shuffle(sample.targets);
  const auto found = fit_and_predict("svm:C=100:gamma=1", sample, gaussian_sample(50, 5, 2, 3), with_probabilities);
  CHECK(distance(found.probabilities, std::vector(100, 0.5)) < 0.2);
}

TEST_CASE("labels agree with probabilities") {
  for (const Index class_count : {2, 4}) {
    const Sample sample = awkward_sample(120, 3, class_count, 1);
    const auto found = fit_and_predict("svm:C=1:gamma=1", sample, sample, with_probabilities);
    for (Index row = 0; row < 120; ++row) {
      const auto shares = found.view()[row].probabilities;
      CHECK(std::max_element(shares.begin(), shares.end()) - shares.begin() == found.values[row]);
      CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == doctest::Approx(1));
    }
  }
}

TEST_CASE("too few rows to split are calibrated on themselves, with a warning") {
  // Two decision values are fitted exactly, so the probabilities are Platt's targets, 1/4 and 3/4.
  const Sample sample{{0, 0, 3, 3}, {0, 0, 1, 1}, 2};
  const auto found = fit_and_predict("svm:C=1:gamma=1", sample, sample, with_probabilities);
  CHECK(found.values == sample.targets);
  CHECK(distance(found.probabilities, std::vector{0.75, 0.25, 0.75, 0.25, 0.25, 0.75, 0.25, 0.75}) < 1e-5);
  CHECK(warnings_of("svm:C=1:gamma=1", sample, with_probabilities).back().starts_with("svm: too few rows"));
}

TEST_CASE("a class without training rows is never predicted") {
  for (const Sample& sample :
       {Sample{{0, 1}, {1, 1}, 2}, Sample{{5}, {2}, 4}, Sample{{0, 0, 9, 9}, {3, 3, 1, 1}, 4}, Sample{{}, {1, 1}, 3}}) {
    CHECK(fit_and_predict("svm", sample, sample).values == sample.targets);
    CHECK(fit_and_predict("svm", sample, sample, with_probabilities).values == sample.targets);
    CHECK(fit_and_predict("nearest-mean", sample, sample).values == sample.targets);
  }
}

TEST_CASE("a solver that cannot finish stops with a warning") {
  const auto warnings = warnings_of("svm:kernel=linear:C=1e9", gaussian_sample(16, 2, 2, 1));
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].starts_with("svm: the solver stopped"));
}

TEST_CASE("a fit that single precision blurs comes with a warning") {
  Sample sample = gaussian_sample(100, 2, 2, 1);
  CHECK(warnings_of("svm:kernel=linear:C=1", sample).empty());
  for (std::size_t at = 1; at < sample.features.size(); at += 2) sample.features[at] *= 1000;
  CHECK_FALSE(warnings_of("svm:kernel=linear:C=1", sample).empty());
}

TEST_CASE("a kernel that overflows fails its own setting") {
  const Sample sample = awkward_sample(20, 2, 2, 1);
  CHECK_THROWS_AS(fit("svm:kernel=polynomial:gamma=1", sample), Failure);
  const auto cells = path_cells(models("svm:kernel=polynomial,rbf:gamma=1:C=1"), sample, sample, {});
  CHECK(cells.size() == 1);
  CHECK(cells.contains(1));
}

TEST_CASE("nearest-mean follows its formula") {
  const Sample queries = stored_queries("svm");
  CHECK(distance(decisions("nearest-mean:gamma=0.5", stored_sample("svm", "two", 2), queries),
                 reference("svm", "mean.two")) < 1e-6);
  CHECK(distance(decisions("nearest-mean:gamma=0.5", stored_sample("svm", "three", 3), queries),
                 reference("svm", "mean.three")) < 1e-6);
  // The means are 1 and 5, so f = (5 - 1) (x - 3).
  const Sample line{{0, 2, 4, 5, 6}, {0, 0, 1, 1, 1}, 2};
  CHECK(distance(decisions("nearest-mean:kernel=linear", line, line), std::vector<double>{-12, -4, 4, 8, 12}) < 1e-5);
}

TEST_CASE("a weighted nearest-mean fit has the same bits wherever it lies in memory") {
  Sample sample = gaussian_sample(200, 2, 4, 1);
  for (Index row = 0; row < 200; ++row) sample.weights.push_back(1 / std::sqrt(row + 1.0));
  // The fits are kept, so that each gets other addresses.
  std::vector<std::unique_ptr<Fitted>> fits;
  for (int repeat = 0; repeat < 20; ++repeat) {
    fits.push_back(fit("nearest-mean", sample));
    const bool same_bytes = saved_state(*fits.back()) == saved_state(*fits.front());
    CHECK(same_bytes);
  }
}

TEST_CASE("models can be saved") {
  check_saving("svm", awkward_sample(30, 3, 3, 1), with_probabilities);
  check_saving("svm:kernel=polynomial", gaussian_sample(20, 2, 0, 1), {});
  check_saving("nearest-mean", gaussian_sample(20, 2, 3, 1), with_scores);
}

TEST_CASE("fits can be cancelled") {
  check_cancellation("svm", gaussian_sample(50, 2, 2, 1));
  check_cancellation("nearest-mean", gaussian_sample(50, 2, 2, 1));
}

}  // namespace
}  // namespace foldwise::testing
