// Predictions, coefficients and facts, against peers and hand calculations.
#include "samples.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

std::vector<double> stored(const std::string& key) { return reference("linear", key); }

Sample tall(Index class_count = 0) {
  return {stored("x"), stored(class_count == 0 ? "y" : class_count == 2 ? "two" : "three"), class_count};
}

Sample weighted(Index class_count = 0) {
  Sample sample = tall(class_count);
  sample.weights = stored("weights");
  return sample;
}

Sample wide(Index class_count = 0) {
  Sample sample = tall(class_count).subset(first_indices(12));
  sample.features = stored("wide");
  return sample;
}

/// How far the probabilities, or else the scores, or else the numbers are from the stored ones.
double miss(const std::string& spec, const Sample& sample, const std::string& key) {
  const Index columns = sample.matrix().columns;
  const std::vector<double> test = stored(columns == 3 ? "test" : "wide_test");
  const PredictionStore store =
      predict(*fit(spec, sample), {test.data(), std::ssize(test) / columns, columns}, sample.class_count,
              {.scores = true, .probabilities = !spec.starts_with("ridge")});
  if (sample.class_count == 0) return distance(store.values, stored(key));
  return distance(store.probabilities.empty() ? store.scores : store.probabilities, stored(key));
}

std::vector<double> facts(const std::string& spec, const Sample& sample, const std::vector<std::string>& names) {
  const NamedNumbers all = fit(spec, sample)->facts();
  std::vector<double> values(names.size());
  std::transform(names.begin(), names.end(), values.begin(), [&](const auto& name) { return number(all, name); });
  return values;
}

double fact(const std::string& spec, const Sample& sample, const std::string& name) {
  return facts(spec, sample, {name})[0];
}

double aic(const std::string& spec, const Sample& sample) {
  return 2 * (fact(spec, sample, FW_FACT_PARAMETERS) - fact(spec, sample, FW_FACT_LOG_LIKELIHOOD));
}

/// The fit to one column x, given to the model as (x - offset) / scale.
NamedNumbers coefficients_after_scaling(const std::string& spec, Sample sample, double offset, double scale) {
  for (double& value : sample.features) value = (value - offset) / scale;
  const Column column{sizeof(Column), "x", FW_COLUMN_NUMERIC, offset, scale};
  const std::vector<const Column*> columns{&column};
  return model(spec).fit({sample.matrix(), sample.rows(), columns, {.facts = true}}, Call(services()))->coefficients();
}

}  // namespace

TEST_CASE("regressions predict as their peers do") {
  CHECK(miss("linear", weighted(), "linear") < 1e-12);
  CHECK(miss("ridge:lambda=0", weighted(), "linear") < 1e-12);
  CHECK(miss("ridge:lambda=5", weighted(), "ridge") < 1e-12);
  CHECK(miss("lasso:lambda=25", weighted(), "lasso") < 1e-10);
  CHECK(miss("huber", tall(), "huber") < 1e-7);
  CHECK(miss("bayes-linear", tall(), "bayes") < 1e-6);
  CHECK(miss("bayes-average:degree=3:by=bic", tall(), "average") < 1e-10);
}

TEST_CASE("classifiers predict as their peers do") {
  for (const auto& [classes, suffix] : {std::pair{2, "_two"}, std::pair{3, "_three"}}) {
    CHECK(miss("ridge:lambda=5", tall(classes), std::string("ridge") + suffix) < 1e-12);
    CHECK(miss("logistic:lambda=2", weighted(classes), std::string("logistic") + suffix) < 1e-7);
    CHECK(miss("lda", tall(classes), std::string("lda") + suffix) < 1e-7);
    CHECK(miss("qda", tall(classes), std::string("qda") + suffix) < 1e-7);
  }
  CHECK(miss("logistic:lambda=0", tall(3), "logistic_free") < 1e-9);
}

TEST_CASE("more columns than rows give the peers' answers") {
  CHECK(miss("linear", wide(), "linear_wide") < 1e-11);
  CHECK(miss("ridge:lambda=2", wide(), "ridge_wide") < 1e-11);
  CHECK(miss("lasso:lambda=0.3", wide(), "lasso_wide") < 1e-9);
  CHECK(miss("logistic:lambda=0.5", wide(3), "logistic_wide") < 1e-7);
}

TEST_CASE("the baseline is the shrunken mean, or the classes' shares") {
  const Sample numbers{.features = {0, 0, 0}, .targets = {0, 4, 10}, .weights = {1, 1, 2}};
  CHECK(outputs(*fit("baseline", numbers), numbers)[0] == 6);
  CHECK(outputs(*fit("baseline:shrink=4", numbers), numbers)[0] == 3);
  const Sample classes{{0, 0, 0}, {0, 0, 2}, 3, {0.5, 0.5, 3}};
  const PredictionStore store = predict(*fit("baseline", classes), classes.matrix().slice(0, 1), 3, {true, true});
  CHECK(store.values[0] == 2);
  CHECK(store.probabilities == std::vector{0.25, 0.0, 0.75});
}

TEST_CASE("a polynomial of degree 10 far from 0 has the exact coefficients, in the file's units") {
  const NamedNumbers found =
      coefficients_after_scaling("linear:degree=10", {stored("curve_x"), stored("curve_y")}, -6, 1.7);
  const std::vector<double> exact = stored("curve_coefficients");
  REQUIRE(found.size() == exact.size());
  CHECK(found[1].first == "x");
  CHECK(found[10].first == "x^10");
  for (std::size_t power = 0; power < exact.size(); ++power)
    CHECK(std::abs(found[power].second / exact[power] - 1) < 1e-10);
}

TEST_CASE("a wave is recovered with its period and its phase") {
  Sample months;
  for (int month = 1; month <= 12; ++month) {
    const double angle = 2 * std::numbers::pi * month / 12;
    months.features.push_back(month);
    months.targets.push_back(5 + 2 * std::sin(angle) - 3 * std::cos(2 * angle));
  }
  const NamedNumbers expected{{"intercept", 5}, {"period(x)", 12}, {"cos1(x)", 0}, {"sin1(x)", 2}, {"cos2(x)", -3}};
  const std::string spec = "linear:basis=trigonometric:degree=2";
  for (const NamedNumbers& found :
       {coefficients_after_scaling(spec, months, 6.5, 3),
        coefficients_after_scaling(spec + ":period=12", months.subset(first_indices(9)), 2, 3)}) {
    for (const auto& [name, value] : expected) CHECK(std::abs(number(found, name) - value) < 1e-12);
  }
}

TEST_CASE("indicators are not expanded") {
  Sample sample = draw(30, 2);
  set_column(sample, 0, [](auto /*features*/, Index row) { return row % 2; });
  const Column level{sizeof(Column), "level", FW_COLUMN_INDICATOR, 0, 1};
  const std::vector<const Column*> columns{&level, sample.training().columns[1]};
  const TrainingSet training{sample.matrix(), sample.rows(), columns, {.facts = true}};
  std::string names;
  for (const auto& entry : model("linear:degree=2").fit(training, Call(services()))->coefficients())
    names += entry.first + " ";
  CHECK(names == "intercept level x2 x2^2 ");
}

TEST_CASE("likelihoods and parameter counts give R's AIC") {
  const Sample line{{1, 2, 3, 4, 5, 6}, {1, 3, 2, 5, 4, 6}};
  CHECK(std::abs(aic("linear", line) - 20.241429) < 1e-6);
  const double of_mean = 6 * (std::log(2 * std::numbers::pi * 17.5 / 6) + 1) + 4;
  CHECK(std::abs(aic("baseline", line) - of_mean) < 1e-12);
  CHECK(std::abs(aic("linear:degree=0", line) - of_mean) < 1e-12);
  const Sample labels{line.features, {0, 0, 1, 0, 1, 1}, 2};
  CHECK(std::abs(aic("logistic:lambda=0", labels) - 8.955974) < 1e-6);
  CHECK(std::abs(aic("baseline", labels) - (12 * std::log(2) + 2)) < 1e-12);
}

TEST_CASE("traces agree with their definitions") {
  const std::vector<std::string> names{FW_FACT_LOG_LIKELIHOOD, FW_FACT_TAKEUCHI_TRACE};
  CHECK(distance(facts("linear", tall(), names), stored("linear_facts")) < 1e-10);
  CHECK(distance(facts("logistic:lambda=0", tall(2), names), stored("two_facts")) < 1e-8);
  CHECK(distance(facts("logistic:lambda=0", tall(3), names), stored("three_facts")) < 1e-8);
  CHECK(distance(facts("ridge:lambda=30", tall(), {FW_FACT_EFFECTIVE_PARAMETERS}), stored("ridge_trace")) < 1e-11);
  CHECK(std::abs(fact("logistic:lambda=1e-7", tall(3), FW_FACT_PARAMETERS) - 8) < 1e-5);
  CHECK(std::abs(fact("logistic:lambda=1e9", tall(3), FW_FACT_PARAMETERS) - 2) < 1e-5);
  CHECK(fact("lasso:lambda=1e-3", tall(), FW_FACT_EFFECTIVE_PARAMETERS) == 4);
  CHECK(fact("lasso:lambda=1e4", tall(), FW_FACT_EFFECTIVE_PARAMETERS) == 1);
  CHECK(fact("linear:degree=2", tall(2), FW_FACT_VC_DIMENSION) == 7);
  CHECK(fact("qda", tall(2), FW_FACT_VC_DIMENSION) == 10);
}

TEST_CASE("evidence is the marginal likelihood") {
  CHECK(distance(facts("bayes-linear", tall(), {FW_FACT_LOG_EVIDENCE, FW_FACT_NOISE_VARIANCE}), stored("bayes_facts")) <
        1e-6);
  // Laplace's own error is of the order of parameters / rows.
  CHECK(distance(facts("logistic:lambda=2", tall(2), {FW_FACT_LOG_EVIDENCE}), stored("logistic_evidence")) < 4.0 / 48);
}

TEST_CASE("the average over degrees reports each posterior") {
  std::vector<std::string> names;
  std::vector<double> shares;
  double sum = 0;
  for (const char* degree : {"0", "1", "2", "3"}) {
    names.push_back(std::string("foldwise.posterior_degree_") + degree);
    sum +=
        shares.emplace_back(std::exp(fact(std::string("bayes-linear:degree=") + degree, tall(), FW_FACT_LOG_EVIDENCE)));
  }
  for (double& share : shares) share /= sum;
  CHECK(distance(facts("bayes-average:degree=3", tall(), names), shares) < 1e-12);
  CHECK(distance(facts("bayes-average:degree=3:by=bic", tall(), names), stored("average_posteriors")) < 1e-10);
}

TEST_CASE("a likelihood is left out under weights, and for a fit with no residual degree of freedom") {
  for (const char* spec : {"baseline", "linear", "ridge:lambda=1", "lasso:lambda=1", "bayes-linear"}) {
    CHECK(std::isfinite(fact(spec, tall(), FW_FACT_LOG_LIKELIHOOD)));
    CHECK(std::isnan(fact(spec, weighted(), FW_FACT_LOG_LIKELIHOOD)));
    CHECK(fact(spec, weighted(), FW_FACT_EFFECTIVE_PARAMETERS) >= 1);
  }
  CHECK(std::isnan(fact("logistic:lambda=1", weighted(2), FW_FACT_LOG_EVIDENCE)));
  CHECK(std::isnan(fact("linear", {{1, 2}, {0.1, 0.2}}, FW_FACT_LOG_LIKELIHOOD)));
}

TEST_CASE("default searches follow the data") {
  const auto lambdas = [](const char* name, Index columns) {
    const DataSummary data{sizeof(DataSummary), 100, columns, 0, static_cast<double>(columns), 3, 1};
    return models(name, &data).size();
  };
  CHECK(lambdas("ridge", 10) == 11);
  CHECK(lambdas("ridge", 1000) == 17);
  CHECK(lambdas("logistic", 1000) == 17);
  CHECK(lambdas("lasso", 10) == 21);
  CHECK(lambdas("lasso", 1000) == 11);
}

}  // namespace foldwise::testing
