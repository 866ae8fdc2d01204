#include <doctest/doctest.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "support/components.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

using Numbers = std::vector<double>;

double error(const std::string& spec, const Sample& sample, const PredictionStore& predictions) {
  const Instance loss = instance("loss", spec);
  return as_loss(loss).error(sample.rows(), predictions.view(), Call(services()));
}

double of_numbers(const std::string& spec, const Numbers& targets, const Numbers& values) {
  return error(spec, {.targets = targets}, {.values = values});
}

double of_labels(const std::string& spec, const Numbers& targets, const Numbers& labels, Index class_count = 2) {
  return error(spec, {.targets = targets, .class_count = class_count}, {class_count, labels});
}

double of_scores(const std::string& spec, const Numbers& targets, const Numbers& scores) {
  return error(spec, {.targets = targets, .class_count = 2}, {2, Numbers(targets.size()), scores});
}

/// Between the classes a and b.
Numbers decisions(const std::string& spec, const Numbers& shares, const Numbers& probabilities) {
  const Instance loss = instance("loss", spec);
  const Sample sample{.targets = {0}, .class_count = 2};
  Numbers labels(probabilities.size() / 2);
  as_loss(loss).decide({sample.rows().class_names, shares}, {probabilities.data(), std::ssize(labels), 2}, labels,
                       Call(services()));
  return labels;
}

doctest::Approx about(double value) { return doctest::Approx(value).epsilon(1e-12); }

class CostFile {
 public:
  explicit CostFile(const std::string& content) { std::ofstream(path_) << content; }
  CostFile(const CostFile&) = delete;
  CostFile& operator=(const CostFile&) = delete;
  ~CostFile() { std::filesystem::remove(path_); }

  [[nodiscard]] std::string spec() const { return "cost:file=" + path_.string(); }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("costs-" + std::to_string(std::random_device()()) + ".csv");
};

void check_against_peer(Index class_count, std::initializer_list<const char*> names) {
  const auto stored = [&](const std::string& key) {
    return reference("losses", std::to_string(class_count) + "/" + key);
  };
  const Sample sample{
      .targets = stored("targets"), .class_count = class_count, .weights = reference("losses", "weights")};
  PredictionStore predictions{class_count, stored("values")};
  if (class_count > 0) predictions = {class_count, stored("values"), stored("scores"), stored("probabilities")};
  for (const std::string name : names) {
    CAPTURE(name);
    CHECK(error(name, sample, predictions) == about(stored(name)[0]));
  }
}

TEST_CASE("weighted losses agree with scikit-learn") {
  check_against_peer(0, {"squared", "absolute", "rmse", "r2"});
  check_against_peer(2, {"hinge", "logistic"});
  for (const Index class_count : {2, 3}) {
    check_against_peer(class_count, {"zero-one", "accuracy", "balanced-accuracy", "precision", "recall", "specificity",
                                     "f1", "mcc", "log", "brier", "auc", "average-precision"});
  }
}

TEST_CASE("piecewise losses follow both of their pieces") {
  CHECK(of_numbers("huber:delta=2", {0, 0}, {1, -5}) == about((0.5 + 8) / 2));
  CHECK(of_numbers("epsilon-insensitive:epsilon=2", {0, 0}, {1, -5}) == about(1.5));
  CHECK(of_scores("perceptron", {1, 0, 1}, {2, 3, -6}) == about(3));
}

TEST_CASE("the deviances of R's fits are R's") {
  for (const std::string family : {"poisson", "gamma"}) {
    const Numbers targets = reference("glm", family + ".targets");
    CHECK(of_numbers(family, targets, reference("glm", family + ".means")) ==
          about(reference("glm", family + ".deviance")[0] / static_cast<double>(targets.size())));
  }
}

TEST_CASE("the Poisson deviance charges an impossible mean more than a small one, and warns") {
  const auto warns = [](double target, double mean) {
    const Call call(services());
    const Instance loss = instance("loss", "poisson");
    std::ignore =
        as_loss(loss).error(Sample{.targets = {target}}.rows(), PredictionStore{.values = {mean}}.view(), call);
    return !call.warnings().empty();
  };
  const double charge = 2 * (15 * std::log(10) - 1);
  CHECK(of_numbers("poisson", {3}, {0}) == about(3 * charge));
  CHECK(of_numbers("poisson", {3}, {-2}) == about(3 * charge + 4));
  CHECK(of_numbers("poisson", {3}, {1e-12}) < 3 * charge);
  CHECK(of_numbers("poisson", {0}, {-2}) == about(4));
  CHECK(of_numbers("poisson", {0}, {0}) == 0);
  CHECK(warns(3, 0));
  CHECK(warns(0, -2));
  CHECK_FALSE(warns(0, 0));
}

TEST_CASE("the gamma deviance of a mean that is not positive is undefined") {
  CHECK(std::isnan(of_numbers("gamma", {1, 1}, {1, 0})));
}

TEST_CASE("extreme predictions give finite losses") {
  CHECK(of_scores("logistic", {1, 0}, {1e4, 1e4}) == about(5e3));
  CHECK(error("log", {.targets = {1}, .class_count = 2}, {2, {0}, {}, {1, 0}}) == about(15 * std::log(10)));
}

TEST_CASE("an AUC is never flipped, and class 1 is the positive one") {
  CHECK(of_scores("auc", {0, 0, 1, 1}, {.7, .9, .2, .8}) == 0.25);
  CHECK(of_scores("auc", {0, 0, 1, 1}, {.1, .2, .8, .9}) == 1);
}

TEST_CASE("shifting a row's logits changes no ranking of several classes") {
  const Sample sample{.targets = {0, 1, 2}, .class_count = 3};
  const PredictionStore shifted{3, {0, 1, 2}, {-9, -10, -10, 0, 1, 0, 50, 50, 51}};
  CHECK(error("auc", sample, shifted) == 1);
  CHECK(error("average-precision", sample, shifted) == 1);
}

TEST_CASE("average precision is not interpolated") {
  CHECK(of_scores("average-precision", {1, 0, 0, 0, 0}, Numbers(5, 0.3)) == about(0.2));
}

TEST_CASE("r2 counts bias") { CHECK(of_numbers("r2", {1, 2, 3}, {11, 12, 13}) == about(-149)); }

TEST_CASE("F1 is undefined on a fold without positives, and 1 once the folds are pooled") {
  CHECK(std::isnan(of_labels("f1", {0, 0}, {0, 0})));
  const Numbers all{1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
  CHECK(of_labels("f1", all, all) == 1);
}

TEST_CASE("a score that the rows do not define is undefined") {
  CHECK(std::isnan(of_labels("precision", {0, 1}, {0, 0})));
  CHECK(std::isnan(of_labels("mcc", {0, 0}, {0, 1})));
  CHECK(of_labels("mcc", {0, 1}, {0, 0}) == 0);  // As in scikit-learn: a constant guess is no better than chance.
  CHECK(std::isnan(of_labels("specificity", {1, 1}, {0, 1})));
  CHECK(std::isnan(of_labels("balanced-accuracy", {1, 1}, {0, 1}, 3)));
  CHECK(std::isnan(of_scores("auc", {1, 1}, {0, 1})));
  CHECK(std::isnan(of_scores("auc", {0, 1}, {0, undefined})));
  CHECK(std::isnan(of_scores("average-precision", {1}, {0})));
  CHECK(std::isnan(of_numbers("r2", {0.1, 0.1, 0.1}, {1, 2, 3})));
  CHECK(std::isnan(of_numbers("rmse", {1}, {2})));
}

TEST_CASE("balanced accuracy decides by probability over share") {
  CHECK(decisions("balanced-accuracy", {0.9, 0.1}, {0.91, 0.09, 0.89, 0.11}) == Numbers{0, 1});
  CHECK(decisions("balanced-accuracy", {0, 1}, {0.5, 0.5}) == Numbers{1});
}

TEST_CASE("costs are matched by class name, and decide by the Bayes rule") {
  const CostFile file("truth, \"b\",\"c,d\",a\r\n\r\na,1,7,0\r\nb,0,7,4\r\n");
  CHECK(of_labels(file.spec(), {0, 1, 1, 1}, {1, 0, 0, 1}) == about(9.0 / 4));
  CHECK(decisions(file.spec(), {0.5, 0.5}, {0.81, 0.19, 0.79, 0.21}) == Numbers{0, 1});
}

TEST_CASE("a faulty cost file is refused with the place and the cause") {
  const auto refusal = [](const char* content, const char* words) {
    CHECK_THROWS_WITH_AS(of_labels(CostFile(content).spec(), {0}, {0}), doctest::Contains(words), InvalidInput);
  };
  refusal(",a,b\n", "holds no costs");
  refusal(";a;b\na;0;1\n", "line 1: there is no comma");
  refusal(",a,b\na,0,1\nb,1\n", "line 3: 2 cells");
  refusal(",a,b\na,0,1x\n", "line 2: \"1x\"");
  refusal(",a,b\na,0,\n", "not a finite number");
  refusal(",a,a\na,0,1\n", "comes twice");
  refusal(",a,b\na,0,1\nB,1,0\n", "no row for the class \"b\", only for a, B");
}

}  // namespace
}  // namespace foldwise::testing
