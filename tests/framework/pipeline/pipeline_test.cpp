#include "pipeline/pipeline.hpp"

#include "framework/tables.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// Fitted to the first four rows, in which y = 2 u + 1, and 10 more in Ulm.
FittedPipeline fitted_to_four_rows(const Data& data) {
  const Indices training = first_indices(4);
  return Pipeline(data, training, Indices{4}, {.for_new_rows = true}).fit(model("linear"), {}, Call(services()));
}

const std::string four_rows = "u,town,y\n1,Bonn,3\n3,Ulm,17\n5,Bonn,11\n11,Ulm,33\n";

}  // namespace

TEST_CASE("the state of a fit is what its training rows gave") {
  const auto data = data_of(four_rows + "1000,Bonn,0\n", {.target = "y"});
  const Preprocessing learned = fitted_to_four_rows(*data).state().preprocessing;
  CHECK(learned.fills[0] == 4);
  CHECK(learned.offsets[0] == 5);
  CHECK(learned.scales[0] == doctest::Approx(std::sqrt(14.0)));
}

TEST_CASE("a test row changes nothing that is fitted") {
  const auto one = data_of(four_rows + "1000,Bonn,0\n", {.target = "y"});
  const auto other = data_of(four_rows + ",Ulm,-70\n", {.target = "y"});
  const PipelineState first = fitted_to_four_rows(*one).state();
  const PipelineState second = fitted_to_four_rows(*other).state();
  CHECK(first.preprocessing.fills == second.preprocessing.fills);
  CHECK(first.preprocessing.offsets == second.preprocessing.offsets);
  CHECK(first.preprocessing.scales == second.preprocessing.scales);
  CHECK(first.preprocessing.one_hots[1].columns == second.preprocessing.one_hots[1].columns);
  CHECK(first.model == second.model);
}

TEST_CASE("a pipeline that is restored from its state predicts new rows, with a gap that training never had") {
  const auto data = data_of(four_rows + "1000,Bonn,0\n", {.target = "y"});
  const Call call(services());
  const FittedPipeline restored(data->schema, fitted_to_four_rows(*data).state(), model("linear"), call);
  const FeatureStore new_rows({2, 1, undefined, 0}, 2);
  CHECK(distance(restored.predict(new_rows, {}, call).values, std::vector<double>{15, 9}) < 1e-12);
}
