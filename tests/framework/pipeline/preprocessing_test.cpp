#include <fmt/core.h>

#include "framework/tables.hpp"
#include "pipeline/fold_matrix.hpp"
#include "pipeline/pipeline.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;
using Numbers = std::vector<double>;

namespace {

Numbers encoded(const Data& data, const Indices& training, Scale scale, Index row) {
  const Pipeline pipeline(data, training, {&row, 1}, {.scale = scale});
  const std::span<const double> values = pipeline.encoded_test().row(0);
  return {values.begin(), values.end()};
}

}  // namespace

TEST_CASE("gaps and scales come from the training rows alone") {
  const auto data = data_of("u,k,y\n1,7,0\n3,7,1\n8,7,0\n,9,1\n100,7,1\n", {.target = "y"});
  CHECK(encoded(*data, {0, 1, 2}, Scale::none, 3) == Numbers{3, 0});
  CHECK(encoded(*data, {0, 1}, Scale::standard, 4) == Numbers{98, 0});
  CHECK(encoded(*data, {0, 1}, Scale::standard, 3) == Numbers{0, 0});
  CHECK(encoded(*data, {0, 2}, Scale::range, 2) == Numbers{1, 0});
}

TEST_CASE("two levels make one column, more one each, and a gap is a level") {
  const auto data = data_of("c,y\na,0\nb,1\nc,0\n,1\n", {.target = "y"});
  CHECK(encoded(*data, {0, 1}, Scale::standard, 1) == Numbers{1});
  CHECK(encoded(*data, {0, 1, 2}, Scale::standard, 1) == Numbers{0, 1, 0});
  CHECK(encoded(*data, {0, 1, 2}, Scale::standard, 3) == Numbers{0, 0, 0});
  CHECK(encoded(*data, {0, 1, 3}, Scale::standard, 3) == Numbers{1, 0, 0});
}

TEST_CASE("beyond fifty levels the rarest become other") {
  const auto data = data_of(
      lines_of("c,y", 170,
               [](int row) { return fmt::format("w{:02},{}", row < 160 ? 10 + row % 50 : row - 160, row % 2); }),
      {.target = "y"});
  Numbers other(51);
  other.back() = 1;
  CHECK(encoded(*data, first_indices(170), Scale::none, 165) == other);
  CHECK(encoded(*data, first_indices(170), Scale::none, 0)[0] == 1);
}

TEST_CASE("a fold's scaling by subtraction is the one that its training rows give") {
  // An offset, a column that is constant but for one row, and one row far from the rest.
  const auto data = data_of(lines_of("a,b,c,d,y", 40,
                                     [](int row) {
                                       return fmt::format("{},{},{},{},{}", 1e9 + row * 7 % 11, row == 0 ? 5 : 0.1,
                                                          row == 9 ? 1e12 : row * 0.3, "pq"[row % 2], row);
                                     }),
                            {.target = "y"});
  const Indices rows = first_indices(40);
  for (const Scale scale : {Scale::standard, Scale::range}) {
    const FoldMatrix matrix(*data, rows, scale);
    for (const Split& split : splits("kfold:k=8", data->rows())) {
      REQUIRE(matrix.serves(split));
      Numbers offsets(4);
      Numbers scales(4);
      matrix.scaling(split, offsets, scales);
      const Encoder plain(borrowed(data->schema.features),
                          learn_preprocessing({*data, split.training_rows(40)}, scale));
      for (int column = 0; column < 4; ++column) {
        CHECK(offsets[column] == doctest::Approx(plain.columns()[column]->offset).epsilon(1e-11));
        CHECK(scales[column] == doctest::Approx(plain.columns()[column]->scale).epsilon(1e-11));
      }
    }
  }
}

TEST_CASE("a fold that takes a level's last row is not served") {
  const auto data = data_of("c,y\na,0\na,1\nb,0\nb,1\nc,1\n", {.target = "y"});
  const Indices rows = first_indices(5);
  const FoldMatrix matrix(*data, rows, Scale::standard);
  CHECK(matrix.serves({{0, 2}}));
  CHECK(!matrix.serves({{4}}));
}
