// Sparse rows against the same cells held dense, whose answers the other files check against peers.
#include <atomic>

#include "sparse_samples.hpp"
#include "system/threads.hpp"

namespace foldwise::testing {
namespace {

struct SparseShape {
  Index rows;
  Index columns;
  Index filled;
};

/// Narrow and nearly full; narrow; tall with many columns; and wide.
constexpr std::array<SparseShape, 4> sparse_shapes{{{120, 12, 9}, {300, 60, 4}, {400, 150, 6}, {80, 400, 12}}};

/// Calls body(spec, class count) for each model that takes sparse rows, and each task that it suits.
template <class Body>
void for_each_sparse_model(const std::string& lambda, const Body& body) {
  const std::vector<std::pair<std::string, Indices>> tasks{
      {"ridge", {0, 2, 3}}, {"lasso", {0}}, {"logistic", {2, 6}}, {"logistic:l1=1", {2, 4}}, {"logistic:l1=0.5", {3}}};
  for (const auto& [name, class_counts] : tasks) {
    for (const Index classes : class_counts) {
      const std::string spec = name + ":lambda=" + lambda;
      INFO(spec, " with ", classes, " classes");
      body(spec, classes);
    }
  }
}

/// The largest difference, on new rows, among the four ways to fit to one form and predict from one.
double gap_between_forms(const std::string& spec, const BothForms& training, const BothForms& test) {
  const Index classes = training.dense().class_count;
  const auto from_dense = fit_quietly(model(spec), training.dense().training({.scores = true}));
  const auto from_sparse = fit_quietly(model(spec), training.sparse_training());
  const std::vector<double> expected = outputs(*from_dense, test.dense());
  return std::max({distance(outputs(*from_dense, test.sparse(), classes), expected),
                   distance(outputs(*from_sparse, test.sparse(), classes), expected),
                   distance(outputs(*from_sparse, test.dense()), expected)});
}

std::vector<double> default_lambdas(const char* name, Index rows, Index columns, double summed_variance) {
  const DataSummary data{sizeof(DataSummary), rows, columns, 0, summed_variance, 1, 1};
  const Call call(services());
  std::vector<double> lambdas;
  for (const Setting& setting : bundled().search("model", name).grid(&data, call).settings) {
    CHECK(setting.values.size() == 1);
    lambdas.push_back(setting.real("lambda"));
  }
  return lambdas;
}

}  // namespace

TEST_CASE("the models that take sparse rows say so") {
  for (const char* spec : {"baseline", "ridge:lambda=1", "lasso:lambda=1", "logistic:lambda=1"}) {
    CHECK(instance("model", spec).takes_sparse());
  }
  CHECK_FALSE(instance("model", "lda").takes_sparse());
}

TEST_CASE("sparse and dense rows give the same predictions") {
  for (const SparseShape& shape : sparse_shapes) {
    for (const bool is_scaled : {false, true}) {
      INFO(shape.rows, " x ", shape.columns, ", scaled and weighted: ", is_scaled);
      for_each_sparse_model("0.7", [&](const std::string& spec, Index classes) {
        const Sample sample = draw_mostly_zeros(shape.rows, shape.columns, shape.filled, classes);
        const BothForms test(draw_mostly_zeros(20, shape.columns, shape.filled, classes, 2), is_scaled);
        CHECK(gap_between_forms(spec, BothForms(is_scaled ? with_weights(sample) : sample, is_scaled), test) < 1e-5);
      });
    }
  }
}

TEST_CASE("sparse rows may have constant columns, columns far from 0, and columns of very different sizes") {
  const auto awkward = [](Sample sample) {
    set_column(sample, 0, [](auto cells, Index /*row*/) { return 1e8 + cells[0]; });
    set_column(sample, 1, [](auto /*cells*/, Index /*row*/) { return 0.1; });
    set_column(sample, 2, [](auto cells, Index /*row*/) { return 1e4 * cells[2]; });
    set_column(sample, 3, [](auto cells, Index /*row*/) { return 1e-5 * cells[3]; });
    set_column(sample, 4, [](auto /*cells*/, Index /*row*/) { return 0; });
    return BothForms(sample);
  };
  for (const SparseShape& shape : sparse_shapes) {
    INFO(shape.rows, " x ", shape.columns);
    for_each_sparse_model("0.7", [&](const std::string& spec, Index classes) {
      CHECK(gap_between_forms(
                spec, awkward(with_weights(draw_mostly_zeros(shape.rows, shape.columns, shape.filled, classes))),
                awkward(draw_mostly_zeros(20, shape.columns, shape.filled, classes, 2))) < 1e-5);
    });
  }
}

TEST_CASE("sparse rows may be empty, be alone, or have a single target") {
  for (const Index columns : {0, 3, 200}) {
    for_each_sparse_model("1", [&](const std::string& spec, Index classes) {
      CAPTURE(columns);
      const BothForms empty(draw_mostly_zeros(30, columns, 0, classes));
      CHECK(gap_between_forms(spec, empty, empty) < 1e-7);
      Sample sample = draw_mostly_zeros(30, columns, columns == 0 ? 0 : 3, classes);
      const BothForms test(sample);
      CHECK(gap_between_forms(spec, BothForms(sample.subset(first_indices(1))), test) < 1e-7);
      sample.targets.assign(30, 1);
      CHECK(gap_between_forms(spec, BothForms(sample), test) < 1e-7);
    });
  }
}

TEST_CASE("sparse rows can be fitted with a faint penalty, or with none") {
  const auto check = [](const std::string& spec, Index classes, SparseShape shape, double tolerance) {
    INFO(spec, " on ", shape.rows, " x ", shape.columns);
    CHECK(gap_between_forms(spec, BothForms(draw_mostly_zeros(shape.rows, shape.columns, shape.filled, classes)),
                            BothForms(draw_mostly_zeros(20, shape.columns, shape.filled, classes, 2))) < tolerance);
  };
  for (const SparseShape& shape : sparse_shapes) {
    check("ridge:lambda=0", 0, shape, 1e-9);
    check("ridge:lambda=1e-5", 0, shape, 1e-5);
    check("lasso:lambda=1e-3", 0, shape, 1e-5);
    check("logistic:lambda=1e-4", 2, shape, 1e-4);
  }
  check("logistic:lambda=0", 2, {600, 30, 2}, 1e-6);
}

TEST_CASE("a fit to sparse rows whose sums overflow fails") {
  for_each_sparse_model("1", [](const std::string& spec, Index classes) {
    Sample sample = draw_mostly_zeros(40, 200, 8, classes);
    sample.features[0] = 1e200;
    CHECK_THROWS_AS(fit_quietly(model(spec), BothForms(sample).sparse_training()), Failure);
  });
}

TEST_CASE("paths on sparse rows equal the plain loop") {
  for (const SparseShape& shape : {sparse_shapes[1], sparse_shapes[2], sparse_shapes[3]}) {
    INFO(shape.rows, " x ", shape.columns);
    for_each_sparse_model("1,30,0.1,0.3,1,3,0.29", [&](const std::string& spec, Index classes) {
      const BothForms training(with_weights(draw_mostly_zeros(shape.rows, shape.columns, shape.filled, classes)), true);
      const BothForms test(draw_mostly_zeros(20, shape.columns, shape.filled, classes, 2), true);
      CHECK(path_gap(spec, training.sparse_training(), test.sparse()) < (spec.starts_with("logistic") ? 1e-5 : 1e-6));
    });
  }
}

TEST_CASE("the sparse logistic path is declined where a huge column escapes the penalty") {
  Sample sample = draw_mostly_zeros(40, 200, 8, 4);
  set_column(sample, 0, [](auto cells, Index /*row*/) { return 1e5 * cells[0]; });
  const BothForms both(sample);
  Indices settings;
  const auto put = [&](Index setting, Index /*split*/, const Predictions& /*cell*/) { settings.push_back(setting); };
  ModelHandle::path(models("logistic:lambda=1,1e6"), both.sparse_training(), both.sparse(), put, Call(services()));
  CHECK(settings == Indices{1});
}

TEST_CASE("small sparse problems report the facts and coefficients of dense ones") {
  for (const SparseShape& shape : sparse_shapes) {
    for_each_sparse_model("2", [&](const std::string& spec, Index classes) {
      const BothForms both(draw_mostly_zeros(shape.rows, shape.columns, shape.filled, classes), true);
      const auto dense = fit(spec, both.dense());
      const auto sparse = fit_quietly(model(spec), both.sparse_training({.facts = true}));
      const auto check = [](const NamedNumbers& found, const NamedNumbers& expected) {
        REQUIRE(found.size() == expected.size());
        double gap = 0;
        for (std::size_t place = 0; place < found.size(); ++place) {
          gap = std::max(gap, std::abs(found[place].second - expected[place].second));
        }
        CHECK(gap < 1e-4);
      };
      check(sparse->facts(), dense->facts());
      check(sparse->coefficients(), dense->coefficients());
    });
  }
}

TEST_CASE("a large sparse problem leaves out the facts that need a factorization") {
  const BothForms both(draw_mostly_zeros(1000, 5000, 10, 2));
  const auto fitted = fit_quietly(model("logistic:lambda=1"), both.sparse_training({.facts = true}));
  const PredictionStore store = predict(*fitted, both.sparse(), 2, {.probabilities = true});
  double log_likelihood = 0;
  for (Index row = 0; row < 1000; ++row)
    log_likelihood += std::log(store.probabilities[2 * row + both.dense().rows().label(row)]);
  CHECK(number(fitted->facts(), FW_FACT_LOG_LIKELIHOOD) == doctest::Approx(log_likelihood));
  CHECK(std::isnan(number(fitted->facts(), FW_FACT_EFFECTIVE_PARAMETERS)));
}

TEST_CASE("a fit to sparse rows can be saved, and heeds cancellation") {
  for_each_sparse_model("1", [](const std::string& spec, Index classes) {
    const BothForms both(draw_mostly_zeros(40, 200, 8, classes), true);
    const auto fitted = fit_quietly(model(spec), both.sparse_training());
    const auto loaded = model(spec).load({saved_state(*fitted), 1, 200, classes}, Call(services()));
    CHECK(distance(outputs(*loaded, both.sparse(), classes), outputs(*fitted, both.sparse(), classes)) == 0);
    const std::atomic<bool> cancel = true;
    CHECK_THROWS_AS(static_cast<void>(model(spec).fit(both.sparse_training(), Call(services(&cancel)))), Cancelled);
  });
}

TEST_CASE("sparse rows that are cut into parts give the dense answer, with the same bits on any number of threads") {
  // Every row occurs 40 times, which is the same as the weight 40 and makes over a million entries.
  BothForms both(draw_mostly_zeros(600, 1500, 60, 2));
  Indices copies;
  for (Index row = 0; row < 24'000; ++row) copies.push_back(row % 600);
  const Indices starts = gather<Index>({both.sparse().sparse.starts, 600}, copies);
  const Indices ends = gather<Index>({both.sparse().sparse.ends, 600}, copies);
  const RowSubset rows(both.dense().rows(), copies);
  TrainingSet training = both.sparse_training();
  training.rows = rows.view();
  training.features.rows = 24'000;
  training.features.sparse.starts = starts.data();
  training.features.sparse.ends = ends.data();
  const auto scores = [&] { return outputs(*fit_quietly(model("logistic:lambda=400"), training), both.dense()); };
  std::vector<double> alone;
  with_threads(1, [&] { alone = scores(); });
  with_threads(2, [&] { CHECK(distance(scores(), alone) == 0); });
  CHECK(distance(alone, outputs(*fit("logistic:lambda=10", both.dense()), both.dense())) < 1e-5);
}

TEST_CASE("default searches reach the penalties that suit TF-IDF") {
  CHECK(default_lambdas("logistic", 5000, 30'000, 1).front() == doctest::Approx(1e-4).scale(0));
  CHECK(default_lambdas("logistic", 5000, 30'000, 1).back() == 1000);
  CHECK(default_lambdas("ridge", 5000, 30'000, 1) == default_lambdas("ridge", 5000, 10, 10));
  // n sd(x) sd(y) is 29, and the next rung is 40.
  CHECK(default_lambdas("lasso", 5000, 30'000, 1).front() == 0.04);
  CHECK(default_lambdas("lasso", 5000, 30'000, 1).back() == 400);
  // Ten categories of 30 levels are an ordinary table.
  CHECK(default_lambdas("logistic", 5000, 300, 9) == default_lambdas("logistic", 5000, 10, 10));
}

}  // namespace foldwise::testing
