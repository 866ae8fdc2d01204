// The linear kernel on sparse rows, against the solver for dense ones, which svm_test.cpp holds to LIBSVM.
#include "plugins/numerics/sparse_sample.hpp"

namespace foldwise::testing {
namespace {

const std::string tight = "svm:kernel=linear:epsilon=0.2:tolerance=1e-7";

std::unique_ptr<Fitted> fit_sparse(const std::string& spec, const SparseSample& sample, Outputs outputs = {}) {
  return model(spec).fit(sample.training(outputs), Call(services()));
}

TEST_CASE("sparse and dense rows give the same machine, and each machine takes both") {
  for (const Index class_count : {0, 2, 4}) {
    for (const Index columns : {8, 300}) {
      const SparseSample training(120, columns, class_count, 1);
      const SparseSample test(40, columns, class_count, 2);
      const Outputs outputs = scores_for(training.dense);
      for (const std::string cost : {":C=1e-4", ":C=0.1", ":C=3"}) {
        INFO(class_count, " classes, ", columns, " columns", cost);
        const auto of_dense = fit(tight + cost, training.dense, outputs);
        const auto of_sparse = fit_sparse(tight + cost, training, outputs);
        const PredictionStore expected = predict(*of_dense, test.dense.matrix(), class_count, outputs);
        CHECK(distance(predict(*of_dense, test.matrix(), class_count, outputs), expected) == 0);
        CHECK(distance(predict(*of_sparse, test.matrix(), class_count, outputs), expected) < 1e-4);
        CHECK(distance(predict(*of_sparse, test.dense.matrix(), class_count, outputs), expected) < 1e-4);
      }
    }
  }
}

TEST_CASE("sparse rows give the same facts, coefficients and probabilities") {
  const SparseSample sample(100, 200, 2, 1);
  const Outputs outputs{.scores = true, .probabilities = true, .facts = true};
  const auto of_dense = fit(tight + ":C=0.02", sample.dense, outputs);
  const auto of_sparse = fit_sparse(tight + ":C=0.02", sample, outputs);
  CHECK(of_sparse->coefficients().size() == 201);
  CHECK(distance(values_of(of_sparse->coefficients()), values_of(of_dense->coefficients())) < 1e-4);
  CHECK(distance(values_of(of_sparse->facts()), values_of(of_dense->facts())) < 1e-4);
  CHECK(distance(predict(*of_sparse, sample.matrix(), 2, outputs), predict(*of_dense, sample.matrix(), 2, outputs)) <
        1e-3);
}

TEST_CASE("the path on sparse rows equals plain fits") {
  for (const Index class_count : {0, 3}) {
    const SparseSample training(120, 40, class_count, 1);
    const SparseSample test(40, 40, class_count, 2);
    const Outputs outputs = scores_for(training.dense);
    const auto settings = models("svm:kernel=linear:C=2,0.01,0.3:epsilon=0.1,0.5:tolerance=1e-7");
    std::map<Index, PredictionStore> cells;
    const auto put = [&](Index setting, Index /*split*/, const Predictions& cell) { cells[setting].append(cell); };
    ModelHandle::path(settings, training.training(outputs), test.matrix(), put, Call(services()));
    CHECK(cells.size() == 6);
    for (const auto& [setting, cell] : cells) {
      const auto fitted = settings[setting].fit(training.training(outputs), Call(services()));
      CHECK(distance(cell, predict(*fitted, test.matrix(), class_count, outputs)) < 1e-4);
    }
  }
}

TEST_CASE("sparse rows of one class give a constant") {
  SparseSample sample(10, 8, 3, 1);
  sample.dense.targets.assign(10, 2);
  CHECK(predict(*fit_sparse(tight + ":C=1", sample), sample.matrix(), 3).values == sample.dense.targets);
}

TEST_CASE("a machine of sparse rows is saved as its weights") {
  const SparseSample sample(200, 50, 3, 1);
  const auto fitted = fit_sparse("svm:kernel=linear:C=1", sample, with_probabilities);
  const auto reloaded = [&](std::string_view bytes, Index columns = 50) {
    return model("svm:kernel=linear:C=1")
        .load({.bytes = bytes, .column_count = columns, .class_count = 3}, Call(services()));
  };
  const std::string bytes = saved_state(*fitted);
  CHECK(bytes.size() < 3 * 50 * 12 + 200);
  CHECK(distance(predict(*reloaded(bytes), sample.matrix(), 3, with_probabilities),
                 predict(*fitted, sample.matrix(), 3, with_probabilities)) == 0);
  CHECK_THROWS_AS(reloaded(bytes.substr(0, bytes.size() - 1)), InvalidInput);
  CHECK_THROWS_AS(reloaded(bytes, 40), InvalidInput);
}

TEST_CASE("a fit on sparse rows can be cancelled") {
  const std::atomic<bool> cancel = true;
  const SparseSample sample(50, 8, 2, 1);
  CHECK_THROWS_AS(std::ignore = model(tight + ":C=1").fit(sample.training(), Call(services(&cancel))), Cancelled);
}

}  // namespace
}  // namespace foldwise::testing
