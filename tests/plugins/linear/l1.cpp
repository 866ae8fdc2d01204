// Logistic regression with an L1 penalty, against glmnet and against the optimality conditions.
#include "sparse_samples.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

std::vector<double> values_of(const NamedNumbers& numbers) {
  std::vector<double> values;
  for (const auto& [name, value] : numbers) values.push_back(value);
  return values;
}

/// The intercepts of several classes can all move alike. glmnet makes their sum 0.
std::vector<double> with_centred_intercepts(std::vector<double> coefficients, Index classes) {
  const std::size_t height = coefficients.size() / classes;
  double sum = 0;
  for (Index label = 0; classes > 2 && label < classes; ++label) sum += coefficients[label * height];
  for (Index label = 0; classes > 2 && label < classes; ++label) coefficients[label * height] -= sum / classes;
  return coefficients;
}

/// How far a fit is from the optimality (KKT) conditions, from its own probabilities and coefficients.
double worst_violation(const Sample& sample, double lambda, double l1) {
  const std::string spec = "logistic:lambda=" + std::to_string(lambda) + ":l1=" + std::to_string(l1);
  const auto fitted = fit_quietly(model(spec), sample.training({.facts = true}));
  const Matrix features = sample.matrix();
  const Index classes = sample.class_count;
  const std::vector<double> probabilities = predict(*fitted, features, classes, {.probabilities = true}).probabilities;
  const std::vector<double> coefficients = values_of(fitted->coefficients());
  double worst = 0;
  for (Index place = 0; place < std::ssize(coefficients); ++place) {
    const Index label = classes == 2 ? 1 : place / (features.columns + 1);
    const Index column = place % (features.columns + 1) - 1;
    double derivative = 0;
    for (Index row = 0; row < features.rows; ++row) {
      const double residual = probabilities[row * classes + label] - (sample.rows().label(row) == label ? 1 : 0);
      derivative += sample.rows().weight(row) * residual * (column < 0 ? 1 : features(row, column));
    }
    const double slope = coefficients[place];
    const double penalty = column < 0 ? 0 : lambda;
    worst =
        std::max(worst, slope == 0 ? std::abs(derivative) - penalty * l1
                                   : std::abs(derivative + penalty * (std::copysign(l1, slope) + (1 - l1) * slope)));
  }
  return worst;
}

}  // namespace

TEST_CASE("the L1 penalty gives glmnet's coefficients, and its very zeros") {
  for (const auto& [target, classes] : {std::pair{"two", 2}, std::pair{"three", 3}}) {
    const BothForms both(
        {reference("elastic", "x"), reference("elastic", target), classes, reference("elastic", "weights")});
    for (const auto& [key, l1] : {std::pair{"_lasso", "1"}, std::pair{"_elastic", "0.4"}}) {
      const std::vector<double> expected = reference("elastic", std::string(target) + key);
      const auto nonzero = [](const std::vector<double>& values) {
        return std::ssize(values) - std::count(values.begin(), values.end(), 0.0);
      };
      for (const TrainingSet& training :
           {both.dense().training({.facts = true}), both.sparse_training({.facts = true})}) {
        const auto fitted = fit_quietly(model(std::string("logistic:lambda=1.5:l1=") + l1), training);
        CHECK(distance(with_centred_intercepts(values_of(fitted->coefficients()), classes), expected) < 1e-6);
        CHECK(nonzero(values_of(fitted->coefficients())) == nonzero(expected));
        CHECK(number(fitted->facts(), "foldwise.nonzero_slopes") == nonzero(expected) - scores_per_row(classes));
      }
    }
  }
}

TEST_CASE("the L1 fit meets the optimality conditions, however nearly it separates the classes") {
  for (const int rows : {30, 300}) {
    const int columns = rows == 30 ? 500 : 8;
    for (const Index classes : {2, 3, 4}) {
      for (const double lambda : {1000.0, 3.0, 0.1, 0.001}) {
        INFO(rows, " rows, ", classes, " classes, lambda ", lambda);
        CHECK(worst_violation(with_weights(draw(rows, columns, classes)), lambda, 1) < 1e-6);
        CHECK(worst_violation(draw(rows, columns, classes), lambda, 0.25) < 1e-6);
      }
    }
  }
}

TEST_CASE("a path over L1 penalties gives the very bits of plain fits") {
  for (const Index classes : {2, 4}) {
    const Sample sample = with_weights(draw(40, 300, classes));
    const Sample test = draw(10, 300, classes, 2);
    CHECK(path_gap("logistic:l1=1,0.3:lambda=0.05..100@9log", sample.training({.scores = true}), test.matrix()) == 0);
    CHECK(path_gap("logistic:l1=0,1:lambda=1,3", sample.training({.scores = true}), test.matrix()) < 1e-5);
  }
}

TEST_CASE("l1=0 is the squared penalty, and a tiny l1 is close to it") {
  for (const Index classes : {2, 3}) {
    const Sample sample = draw(60, 5, classes);
    const auto squared = fit("logistic:lambda=2", sample);
    CHECK(distance(outputs(*fit("logistic:lambda=2:l1=0", sample), sample), outputs(*squared, sample)) == 0);
    const auto nearly = fit("logistic:lambda=2:l1=1e-9", sample);
    CHECK(distance(outputs(*nearly, sample), outputs(*squared, sample)) < 1e-6);
    for (const char* fact : {FW_FACT_EFFECTIVE_PARAMETERS, FW_FACT_LOG_LIKELIHOOD}) {
      CHECK(number(nearly->facts(), fact) == doctest::Approx(number(squared->facts(), fact)));
    }
  }
}

TEST_CASE("of equal columns the L1 penalty selects the first, and the elastic net all alike") {
  Sample sample = draw(80, 4, 2);
  set_column(sample, 2, [](auto features, Index /*row*/) { return 3 - features[0]; });
  set_column(sample, 3, [](auto features, Index /*row*/) { return features[0]; });
  const NamedNumbers selected = fit("logistic:lambda=1:l1=1", sample)->coefficients();
  CHECK(number(selected, "x1") > 0.5);
  CHECK(number(selected, "x3") == 0);
  CHECK(number(selected, "x4") == 0);
  const NamedNumbers shared = fit("logistic:lambda=1:l1=0.5", sample)->coefficients();
  CHECK(number(shared, "x3") == doctest::Approx(-number(shared, "x1")));
  CHECK(number(shared, "x4") == doctest::Approx(number(shared, "x1")));
}

TEST_CASE("under the L1 penalty a class without training rows is never predicted, even far from the data") {
  Sample sample = draw(200, 6, 3);
  sample.class_count = 4;
  Sample far = draw(500, 6, 4, 2);
  for (double& feature : far.features) feature *= 1e4;
  const std::vector<double> labels = predict(*fit("logistic:lambda=8:l1=1", sample), far.matrix(), 4).values;
  CHECK(std::count(labels.begin(), labels.end(), 3.0) == 0);
}

}  // namespace foldwise::testing
