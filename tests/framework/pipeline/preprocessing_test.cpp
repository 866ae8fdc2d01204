#include <fmt/core.h>

#include "framework/tables.hpp"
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
