#include "data/feature_store.hpp"

#include <doctest/doctest.h>

using namespace foldwise;

TEST_CASE("a store lays the chosen rows of its parts end to end") {
  const Indices own{0, 2};
  const Indices test{1};
  const FeatureStore store({{{Cells({1, 2, 3}), Cells({4, 5, 6})}, own}, {{Cells({7, 8}), Cells({9, 10})}, test}});
  CHECK(store.gather(Indices{2, 0, 1}) == std::vector<double>{8, 10, 1, 4, 3, 6});
  CHECK(store.column(1, Indices{1, 2}) == std::vector<double>{6, 10});
}

TEST_CASE("a store that is rebuilt from its bytes is the same, and its digest follows every cell") {
  const FeatureStore store({1, 2, 3, 4, 1, 2}, 2);
  const FeatureStore copy = FeatureStore::over(store.bytes(), 2, nullptr);
  CHECK((copy.row_count() == 3 && copy.at(1, 1) == 4));
  CHECK(copy.digest() == store.digest());
  CHECK(FeatureStore({1, 2, 3, 4, 1, 2.5}, 2).digest() != store.digest());
  const Indices hashes = store.row_hashes(3);
  CHECK((hashes[0] == hashes[2] && hashes[0] != hashes[1]));
}

TEST_CASE("no cell is lost when a large table gives up its memory while it is copied") {
  constexpr Index width = 4000;
  constexpr Index rows = 9000;
  const std::vector<Cells> cells = Cells::allocate(width, rows);
  for (Index column = 0; column < width; ++column) {
    double* values = &cells[column][0];
    for (Index row = 0; row < rows; ++row) values[row] = static_cast<double>(1 + row * width + column);
  }
  Indices kept = first_indices(rows);
  std::erase(kept, 4095);
  const FeatureStore store({{cells, kept}});
  Index wrong = 0;
  for (Index place = 0; place < rows - 1; ++place) {
    const double* values = store.dense().row(place).data();
    for (Index column = 0; column < width; ++column)
      wrong += values[column] != static_cast<double>(1 + kept[place] * width + column);
  }
  CHECK(wrong == 0);
}
