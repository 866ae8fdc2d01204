#include "plugins/numerics/sparse_sample.hpp"
#include "support/scratch.hpp"
#include "support/side_table.hpp"

namespace foldwise::testing {
namespace {

constexpr Outputs with_facts{.facts = true};
const std::array<std::string, 2> families{"poisson", "gamma"};

/// The rows of tests/reference/glm.R, with the side column "years".
struct Stored {
  explicit Stored(const std::string& family)
      : sample{reference("glm", "features"), reference("glm", family + ".targets")} {}

  [[nodiscard]] TrainingSet training() const {
    TrainingSet set = sample.training(with_facts);
    set.features.sides = set.rows.sides = sides.view();
    return set;
  }

  Sample sample;
  SideTable sides{{{"years", reference("glm", "exposures")}}};
};

std::unique_ptr<Fitted> fit_to(const std::string& spec, const TrainingSet& training) {
  return model(spec).fit(training, Call(services()));
}

double fact(const Fitted& fitted, const char* name) { return lookup(fitted.facts(), name).value(); }

std::vector<std::string> warnings_of(std::string_view spec, const Sample& sample) {
  const Call call(services());
  const auto fitted = model(spec).fit(sample.training(with_facts), call);
  return call.warnings();
}

Sample with_positive_targets(Sample sample) {
  for (double& target : sample.targets) target = std::exp(target / 2);
  return sample;
}

TEST_CASE("without a penalty the coefficients, means, deviance and AIC are R's") {
  for (const std::string& family : families) {
    const Stored stored(family);
    const auto fitted = fit_to("glm:lambda=0:exposure=years:family=" + family, stored.training());
    CHECK(distance(values_of(fitted->coefficients()), reference("glm", family + ".coefficients")) < 1e-7);
    CHECK(distance(predict(*fitted, stored.training().features, 0).values, reference("glm", family + ".means")) < 1e-6);
    CHECK(fact(*fitted, "glm.deviance") == doctest::Approx(reference("glm", family + ".deviance")[0]).epsilon(1e-10));
    const double aic = 2 * (fact(*fitted, FW_FACT_PARAMETERS) - fact(*fitted, FW_FACT_LOG_LIKELIHOOD));
    CHECK(aic == doctest::Approx(reference("glm", family + ".aic")[0]).epsilon(1e-10));
  }
}

TEST_CASE("with a penalty and weights the coefficients and degrees of freedom are mgcv's") {
  for (const std::string& family : families) {
    Stored stored(family);
    stored.sample.weights = reference("glm", "weights");
    const auto fitted = fit_to("glm:lambda=7:exposure=years:family=" + family, stored.training());
    CHECK(distance(values_of(fitted->coefficients()), reference("glm", family + ".penalized")) < 1e-7);
    CHECK(fact(*fitted, FW_FACT_EFFECTIVE_PARAMETERS) == doctest::Approx(reference("glm", family + ".effective")[0]));
    CHECK_FALSE(lookup(fitted->facts(), FW_FACT_LOG_LIKELIHOOD));
  }
}

TEST_CASE("coefficients are in the units of the user's file") {
  // The file has u = 10 + 4 x, and the mean is 3 at u = 10 and 12 at u = 18.
  const Sample sample{{0, 0, 2}, {2, 4, 12}};
  const Column column{sizeof(Column), "u", FW_COLUMN_NUMERIC, 10, 4};
  const std::array columns{&column};
  const auto fitted = fit_to("glm:lambda=0", {sample.matrix(), sample.rows(), columns, with_facts});
  const double slope = std::log(4) / 8;
  CHECK(distance(values_of(fitted->coefficients()), std::vector{std::log(3) - 10 * slope, slope}) < 1e-10);
}

TEST_CASE("without a penalty, columns that others explain get no coefficient and are not counted") {
  // Two indicators that sum to 1, and a constant.
  const Sample sample{{1, 0, 0.1, 1, 0, 0.1, 0, 1, 0.1, 0, 1, 0.1, 0, 1, 0.1}, {1, 3, 4, 5, 9}};
  const auto fitted = fit("glm:lambda=0", sample, with_facts);
  CHECK(distance(values_of(fitted->coefficients()), std::vector{std::log(6), -std::log(3), 0.0, 0.0}) < 1e-10);
  CHECK(fact(*fitted, FW_FACT_PARAMETERS) == 2);
}

TEST_CASE("means that span many orders of magnitude are found, wherever the features lie") {
  const Sample sample{{1e9, 1e9 + 1, 1e9 + 2, 1e9 + 3}, {1e-3, 1, 1e3, 1e6}};
  for (const std::string& family : families) {
    const auto means = fit_and_predict("glm:lambda=0:family=" + family, sample, sample).values;
    for (Index row = 0; row < 4; ++row) CHECK(means[row] / sample.targets[row] == doctest::Approx(1).epsilon(1e-6));
    CHECK(warnings_of("glm:lambda=0:family=" + family, sample).empty());
  }
}

TEST_CASE("on wide data the gradient vanishes") {
  const Sample sample = with_positive_targets(gaussian_sample(30, 3000, 0, 1));
  const auto fitted = fit("glm:lambda=5", sample, with_facts);
  const std::vector<double> means = predict(*fitted, sample.matrix(), 0).values;
  std::vector<double> slopes(3000);
  for (Index row = 0; row < 30; ++row) {
    for (Index column = 0; column < 3000; ++column)
      slopes[column] += (sample.targets[row] - means[row]) * sample.matrix()(row, column) / 5;
  }
  CHECK(distance(std::span<const double>(values_of(fitted->coefficients())).subspan(1), slopes) < 1e-7);
  CHECK(sample.rows().mean(means) == doctest::Approx(sample.rows().mean(sample.targets)));
  check_refusal([&] { fit("glm:lambda=0", sample); }, {"2000 columns", "lambda above 0"});
}

TEST_CASE("wide data have the degrees of freedom of the columns that they repeat") {
  // 25 copies of a column share its slope, which divides the penalty by 25.
  const Sample narrow = with_positive_targets(gaussian_sample(20, 2, 0, 1));
  Sample wide{.targets = narrow.targets};
  for (const double value : narrow.features) wide.features.insert(wide.features.end(), 25, value);
  CHECK(fact(*fit("glm:lambda=250", wide, with_facts), FW_FACT_EFFECTIVE_PARAMETERS) ==
        doctest::Approx(fact(*fit("glm:lambda=10", narrow, with_facts), FW_FACT_EFFECTIVE_PARAMETERS)));
}

TEST_CASE("sparse and dense rows give the same fit") {
  for (const auto& [columns, lambda] : std::map<Index, std::string>{{6, "0"}, {20, "0.1"}, {200, "3"}}) {
    SparseSample sample(80, columns, 0, 1);
    sample.dense = with_positive_targets(sample.dense);
    for (const std::string& family : families) {
      const std::string spec = "glm:family=" + family + ":lambda=" + lambda;
      const auto of_dense = fit(spec, sample.dense, with_facts);
      const auto of_sparse = fit_to(spec, sample.training(with_facts));
      CHECK(distance(values_of(of_sparse->coefficients()), values_of(of_dense->coefficients())) < 1e-6);
      CHECK(distance(values_of(of_sparse->facts()), values_of(of_dense->facts())) < 1e-6);
      CHECK(distance(predict(*of_dense, sample.matrix(), 0), predict(*of_sparse, sample.dense.matrix(), 0)) < 1e-6);
    }
  }
}

TEST_CASE("the path equals plain fits") {
  const Stored stored("gamma");
  const TrainingSet training = stored.training();
  const Matrix test = training.features.slice(7, 20);
  const auto settings = models("glm:family=poisson,gamma:lambda=1,1e3,0.01:exposure=years");
  std::map<Index, PredictionStore> cells;
  const auto put = [&](Index setting, Index /*split*/, const Predictions& cell) { cells[setting].append(cell); };
  ModelHandle::path(settings, training, test, put, Call(services()));
  CHECK(cells.size() == 6);
  for (const auto& [setting, cell] : cells)
    CHECK(distance(cell, predict(*settings[setting].fit(training, Call(services())), test, 0)) < 1e-8);
}

TEST_CASE("the default search widens with the target's unit") {
  const auto count = [](double deviation) {
    const DataSummary data{sizeof(DataSummary), 60, 2, 0, 2, deviation, 1};
    return models("glm", &data).size();
  };
  CHECK(count(1) == 11);
  CHECK(count(0) == 11);
  CHECK(count(100) == 15);
  CHECK(count(0.001) == 17);
}

TEST_CASE("a fit that has no finite optimum says so") {
  const Sample separated{{0, 0, 1, 1}, {0, 0, 2, 4}};
  CHECK(warnings_of("glm:lambda=0", separated).at(0).find("no finite fit") != std::string::npos);
  CHECK(distance(fit_and_predict("glm:lambda=0", separated, separated).values, std::vector<double>{0, 0, 3, 3}) < 1e-6);
  CHECK(warnings_of("glm:lambda=0.01", separated).empty());
  const Sample zeros{{0, 1}, {0, 0}};
  CHECK(warnings_of("glm:lambda=1", zeros).at(0).starts_with("every training target is 0"));
  CHECK(distance(fit_and_predict("glm:lambda=1", zeros, zeros).values, zeros.targets) < 1e-300);
}

TEST_CASE("without features it predicts the mean") {
  const Sample sample{{}, {1, 2, 6}};
  for (const std::string spec : {"glm:lambda=0", "glm:lambda=1:family=gamma"})
    CHECK(distance(fit_and_predict(spec, sample, sample, with_facts).values, std::vector<double>{3, 3, 3}) < 1e-12);
}

TEST_CASE("targets and exposures outside the domain are refused") {
  check_refusal([] { fit("glm", {{0, 1}, {-2, 1}}); }, {"negative", "-2"});
  check_refusal([] { fit("glm:family=gamma", {{0, 1}, {0, 1}}); }, {"above 0", "family=poisson"});
  const Stored stored("poisson");
  const std::string spec = "glm:lambda=1:exposure=years";
  const SideTable zero({{"years", std::vector<double>(60)}});
  const SideTable words({{"years", std::vector<double>(60)}}, {"long"});
  TrainingSet training = stored.training();
  training.features.sides = zero.view();
  check_refusal([&] { fit_to(spec, training); }, {"\"years\" must be above 0"});
  check_refusal([&] { predict(*fit_to(spec, stored.training()), training.features, 0); },
                {"\"years\" must be above 0"});
  training.features.sides = words.view();
  check_refusal([&] { fit_to(spec, training); }, {"categories", "long"});
}

TEST_CASE("a saved model still multiplies by the exposure") {
  const Stored stored("poisson");
  const std::string spec = "glm:lambda=0:exposure=years";
  const std::string bytes = saved_state(*fit_to(spec, stored.training()));
  const auto loaded = model(spec).load({.bytes = bytes, .column_count = 3}, Call(services()));
  CHECK(distance(predict(*loaded, stored.training().features, 0).values, reference("glm", "poisson.means")) < 1e-6);
  check_saving("glm:lambda=1", stored.sample, {});
}

TEST_CASE("a fit can be cancelled") { check_cancellation("glm", Stored("poisson").sample); }

}  // namespace
}  // namespace foldwise::testing
