#include "nn/training_inputs.hpp"

#include "plugins/numerics/samples.hpp"

namespace foldwise::testing {
namespace {

using numerics::MixedRows;

MixedRows batch_of(nn::TrainingInputs& inputs, const Indices& rows) {
  MixedRows batch{numerics::FloatMatrix::Zero(std::ssize(rows), numerics::padded(inputs.depth()))};
  for (const Index row : rows) inputs.append(row, batch);
  return batch;
}

bool are_equal(const MixedRows& a, const MixedRows& b) {
  const auto is_same = [](numerics::Lookup x, numerics::Lookup y) { return x.k == y.k && x.value == y.value; };
  return a.dense == b.dense && a.starts == b.starts && std::ranges::equal(a.lookups, b.lookups, is_same);
}

TEST_CASE("rows too large to keep are encoded for each batch, to the same bits") {
  // Without ramps, with so few that they are dense inputs, and with enough to be looked up like the indicators.
  for (const nn::InputOptions options : {nn::InputOptions{}, {.clip = 3, .ramps = 6}, {.clip = 3, .ramps = 24}}) {
    CAPTURE(options.ramps);
    Sample sample = sample_with_indicators(100, 0, 1);
    const auto coding = nn::InputCoding::of(sample.matrix(), options);
    nn::TrainingInputs kept(sample.matrix(), coding);
    nn::TrainingInputs not_kept(sample.matrix(), coding, 0);
    Indices rows = first_indices(100);
    Random(2).shuffle(rows);
    const MixedRows expected = batch_of(kept, rows);
    REQUIRE(!expected.lookups.empty());
    CHECK(are_equal(batch_of(not_kept, rows), expected));

    // The two did take different paths: only the one that keeps nothing sees a later change to the features.
    sample.features[0] += 1;
    CHECK(are_equal(batch_of(kept, rows), expected));
    CHECK_FALSE(are_equal(batch_of(not_kept, rows), expected));
  }
}

}  // namespace
}  // namespace foldwise::testing
