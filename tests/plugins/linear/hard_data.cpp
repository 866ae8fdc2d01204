// Degenerate and badly conditioned rows, and damaged saved states.
#include <atomic>

#include "samples.hpp"
#include "system/threads.hpp"

namespace foldwise::testing {
namespace {

struct Case {
  std::string spec;
  Index classes;
};

/// Calls body(spec, class count) for each model and each task that it suits.
template <class Body>
void for_each_model(const Body& body) {
  const auto each = [&](std::initializer_list<std::string> specs, std::initializer_list<Index> class_counts) {
    for (const std::string& spec : specs) {
      for (const Index classes : class_counts) {
        INFO(spec, " with ", classes, " classes");
        body(spec, classes);
      }
    }
  };
  each({"baseline", "linear", "linear:degree=3", "linear:basis=trigonometric", "ridge:lambda=1"}, {0, 2, 3});
  each({"lasso:lambda=1", "huber", "bayes-linear:degree=2", "bayes-average", "bayes-average:by=bic"}, {0});
  each({"logistic:lambda=1", "logistic:lambda=0", "logistic:lambda=1:l1=1", "lda", "qda"}, {2, 3});
}

std::vector<double> refitted(const std::string& spec, const Sample& sample) {
  return outputs(*fit(spec, sample), sample);
}

std::vector<double> labels(const std::string& spec, const Sample& sample) {
  return predict(*fit(spec, sample), sample.matrix(), sample.class_count).values;
}

/// The largest derivative of the penalized log loss in any slope, from the fit's own probabilities and coefficients.
double steepest_slope(const Sample& sample, double lambda) {
  const auto fitted = fit("logistic:lambda=" + std::to_string(lambda), sample);
  const Index classes = sample.class_count;
  const Matrix features = sample.matrix();
  const std::vector<double> probabilities = predict(*fitted, features, classes, {true, true}).probabilities;
  const NamedNumbers coefficients = fitted->coefficients();
  double steepest = 0;
  for (Index output = 0; output < scores_per_row(classes); ++output) {
    const Index label = classes == 2 ? 1 : output;
    for (Index column = 0; column < features.columns; ++column) {
      double slope = lambda * coefficients[output * (features.columns + 1) + column + 1].second;
      for (Index row = 0; row < features.rows; ++row) {
        slope +=
            features(row, column) * (probabilities[row * classes + label] - (sample.targets[row] == label ? 1 : 0));
      }
      steepest = std::max(steepest, std::abs(slope));
    }
  }
  return steepest;
}

}  // namespace

TEST_CASE("with one target value, every model predicts it, whatever the shape") {
  for_each_model([](const std::string& spec, Index classes) {
    for (const auto& [rows, columns] : {std::pair{1, 0}, {1, 3}, {2, 1}, {3, 9}, {12, 0}, {12, 2}}) {
      for (const double target : {0, 1}) {
        Sample sample = draw(rows, columns, classes);
        sample.targets.assign(rows, target);
        const auto fitted = fit(spec, sample);
        CHECK(distance(predict(*fitted, draw(rows, columns, 0, 2).matrix(), classes).values, sample.targets) < 1e-12);
        for (const auto& [name, value] : fitted->facts()) CHECK(std::isfinite(value));
      }
    }
  });
}

TEST_CASE("with no column or only constant ones, every model is the baseline") {
  for_each_model([](const std::string& spec, Index classes) {
    if (spec == "huber") return;
    for (const Index columns : {0, 2, 40}) {
      Sample sample = draw(21, columns, classes);
      sample.features.assign(sample.features.size(), 1e6 + 0.1);
      CHECK(distance(labels(spec, sample), labels("baseline", sample)) < 1e-12);
    }
  });
}

TEST_CASE("a class with no training row is never predicted") {
  for_each_model([](const std::string& spec, Index classes) {
    if (classes != 3) return;
    Sample sample = draw(40, 2, 2);
    sample.class_count = 3;
    for (double& target : sample.targets) ++target;
    Sample far = draw(200, 2, 3, 2);
    for (double& value : far.features) value *= 100;
    const std::vector<double> found = predict(*fit(spec, sample), far.matrix(), 3).values;
    CHECK(std::count(found.begin(), found.end(), 0) == 0);
  });
}

TEST_CASE("unit weights and a large offset change nothing") {
  for_each_model([](const std::string& spec, Index classes) {
    Sample sample = draw(60, 3, classes);
    for (double& value : sample.features) value = std::round(1024 * value) / 1024;
    const std::vector<double> plain = refitted(spec, sample);
    sample.weights.assign(60, 1);
    CHECK(refitted(spec, sample) == plain);
    for (double& value : sample.features) value += 1e10;
    CHECK(distance(refitted(spec, sample), plain) < 1e-7);
  });
}

TEST_CASE("a weight counts as that many copies of a row") {
  for (const Case& one :
       {Case{"huber", 0}, Case{"ridge:lambda=2", 0}, Case{"lasso:lambda=2", 0}, Case{"logistic:lambda=2", 3}}) {
    for (const Index columns : {3, 30}) {
      INFO(one.spec, " with ", columns, " columns");
      Sample sample = draw(16, columns, one.classes);
      Indices copies;
      for (Index row = 0; row < 16; ++row) copies.insert(copies.end(), 1 + row % 2, row);
      const auto of_copies = fit(one.spec, sample.subset(copies));
      for (Index row = 0; row < 16; ++row) sample.weights.push_back(1.0 + row % 2);
      const Sample test = draw(5, columns, one.classes, 2);
      CHECK(distance(outputs(*fit(one.spec, sample), test), outputs(*of_copies, test)) < 1e-6);
    }
  }
}

TEST_CASE("a column that others explain changes no unpenalized fit") {
  for (const Case& one :
       {Case{"linear", 0}, Case{"huber", 0}, Case{"logistic:lambda=0", 3}, Case{"lda", 3}, Case{"qda", 3}}) {
    INFO(one.spec);
    Sample redundant = draw(80, 3, one.classes);
    Sample reduced = redundant;
    set_column(redundant, 2, [](auto features, Index /*row*/) { return 1 - features[0] - 3 * features[1]; });
    set_column(reduced, 2, [](auto /*features*/, Index /*row*/) { return 0; });
    CHECK(distance(refitted(one.spec, redundant), refitted(one.spec, reduced)) < 1e-5);
    CHECK(fit(one.spec, redundant)->facts().size() == fit(one.spec, reduced)->facts().size());
  }
}

TEST_CASE("powers beyond what a column's values can bear are dropped, the highest first") {
  const Sample sample{{0.1, 0.4, 0.7, 0.1, 0.4, 0.7, 0.1, 0.4}, {1, 5, 2, 2, 4, 3, 0, 6}};
  const Sample between{{0.2, 0.9}, {0, 0}};
  const auto fitted = fit("linear:degree=6", sample);
  CHECK(number(fitted->facts(), FW_FACT_EFFECTIVE_PARAMETERS) == 3);
  CHECK(distance(outputs(*fitted, between), outputs(*fit("linear:degree=2", sample), between)) < 1e-12);
}

TEST_CASE("ridge stays accurate where the normal equations are not") {
  Sample sample = draw(50, 2);
  const std::vector<double> expected = refitted("linear", sample);
  set_column(sample, 1, [](auto features, Index /*row*/) { return features[0] + 1e-7 * features[1]; });
  CHECK(distance(refitted("ridge:lambda=1e-24", sample), expected) < 1e-7);
}

TEST_CASE("logistic regression warns of separation only where there is some") {
  const Sample complete{{1, 2, 3, 4, 5, 6}, {0, 0, 0, 1, 1, 1}, 2};
  const Sample partial{{1, 2, 3, 3, 5, 6}, {0, 0, 0, 1, 1, 1}, 2};
  const Sample one_class_apart{{1, 2, 3, 4, 8, 9}, {0, 1, 0, 1, 2, 2}, 3};
  for (const Sample& sample : {complete, partial, one_class_apart, draw(10, 30, 2), draw(60, 100, 9)}) {
    const std::vector<std::string> warnings = warnings_of("logistic:lambda=0", sample);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].find("separable") != std::string::npos);
    CHECK(warnings_of("logistic:lambda=1e-4", sample).empty());
  }
  CHECK(labels("logistic:lambda=0", complete) == complete.targets);
  CHECK(warnings_of("logistic:lambda=0", {complete.features, {0, 0, 1, 0, 1, 1}, 2}).empty());
  CHECK(warnings_of("logistic:lambda=0", draw(3000, 60, 8)).empty());
}

TEST_CASE("logistic regression reaches a stationary point by each of its routes") {
  CHECK(steepest_slope(draw(30'000, 20, 2), 1) < 1e-3);
  CHECK(steepest_slope(draw(500, 60, 8), 0.1) < 1e-4);
  CHECK(steepest_slope(draw(600, 570, 26), 300) < 1e-4);
  Sample lopsided = draw(300, 3, 2);
  set_column(lopsided, 1, [](auto features, Index /*row*/) { return 1e3 * features[0] + 0.01 * features[1]; });
  CHECK(steepest_slope(lopsided, 1e-3) < 1e-4);
}

TEST_CASE("logistic regression converges where a weak penalty lets classes drift far apart") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Sample sample = draw(20, 4, 5, seed);
    for (double& value : sample.features) value *= 1e4;
    CHECK(warnings_of("logistic:lambda=0.01", sample).empty());
  }
}

TEST_CASE("wide rows of low rank give the fit to their few true columns") {
  const Sample narrow = draw(10, 2);
  Sample repeated{.targets = narrow.targets};
  // Sixteen copies of a column, each a quarter of it, leave every distance between rows as it was.
  for (const double value : narrow.features) repeated.features.insert(repeated.features.end(), 16, value / 4);
  for (const char* spec : {"linear", "ridge:lambda=2", "bayes-linear"}) {
    CHECK(distance(refitted(spec, repeated), refitted(spec, narrow)) < 1e-9);
  }
}

TEST_CASE("a fit whose sums overflow fails, and does not pass for the baseline") {
  Sample sample = draw(20, 2);
  for (double& value : sample.features) value *= 1e200;
  for (const char* spec : {"lasso:lambda=1", "bayes-linear"}) CHECK_THROWS_AS(fit(spec, sample), Failure);
}

TEST_CASE("huber ignores an outlier among rows that lie on a line") {
  const Sample sample{{1, 2, 3, 4, 5, 6, 7, 8, 9}, {2, 4, 6, 8, 1000, 12, 14, 16, 18}};
  CHECK(std::abs(refitted("huber", sample)[4] - 10) < 1e-9);
  CHECK(warnings_of("huber", sample).empty());
}

TEST_CASE("lda in the row space equals lda on the columns") {
  Sample few_rows = draw(12, 12, 2);
  Sample one_column_fewer{.targets = few_rows.targets, .class_count = 2};
  set_column(few_rows, 11, [](auto /*features*/, Index /*row*/) { return 4; });
  for (Index row = 0; row < 12; ++row) {
    for (const double value : few_rows.matrix().row(row).first(11)) one_column_fewer.features.push_back(value);
  }
  CHECK(distance(refitted("lda:shrink=0.2", few_rows), refitted("lda:shrink=0.2", one_column_fewer)) < 1e-10);
}

TEST_CASE("a saved fit predicts the same, and a damaged one is refused or harmless") {
  for_each_model([](const std::string& spec, Index classes) {
    const Sample sample = draw(30, 2, classes);
    const ModelHandle handle = model(spec);
    const Call call(services());
    const auto load = [&](std::string_view bytes) {
      return handle.load({bytes, handle.saved_version(), 2, classes}, call);
    };
    const auto fitted = fit(spec, sample);
    const std::string bytes = saved_state(*fitted);
    CHECK(outputs(*load(bytes), sample) == outputs(*fitted, sample));
    CHECK_THROWS_AS(load(bytes.substr(0, bytes.size() - 1)), InvalidInput);
    for (std::size_t place = 0; place < bytes.size(); ++place) {
      std::string damaged = bytes;
      damaged[place] = static_cast<char>(damaged[place] ^ 0x41);
      try {
        const double label = predict(*load(damaged), sample.matrix(), classes).values[0];
        CHECK((classes == 0 || (label >= 0 && label < classes)));
      } catch (const InvalidInput&) {
        continue;
      }
    }
  });
}

TEST_CASE("a fit that is cut into parts gives the same bits on any number of threads") {
  for (const Case& one : {Case{"linear", 0}, Case{"ridge:lambda=1", 0}, Case{"logistic:lambda=1", 2}}) {
    const Sample sample = draw(40'000, 20, one.classes);
    std::vector<double> alone;
    with_threads(1, [&] { alone = refitted(one.spec, sample); });
    with_threads(2, [&] { CHECK(distance(refitted(one.spec, sample), alone) == 0); });
  }
}

TEST_CASE("every fit heeds cancellation") {
  for_each_model([](const std::string& spec, Index classes) {
    const std::atomic<bool> cancel = true;
    CHECK_THROWS_AS(static_cast<void>(model(spec).fit(draw(30, 2, classes).training(), Call(services(&cancel)))),
                    Cancelled);
  });
}

}  // namespace foldwise::testing
