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
  const FeatureStore copy = FeatureStore::over(store.bytes(), store.layout(), nullptr);
  CHECK((copy.row_count() == 3 && copy.at(1, 1) == 4));
  CHECK(copy.digest() == store.digest());
  CHECK(FeatureStore({1, 2, 3, 4, 1, 2.5}, 2).digest() != store.digest());
  const Indices hashes = store.row_hashes(3);
  CHECK((hashes[0] == hashes[2] && hashes[0] != hashes[1]));
}

TEST_CASE("a store takes over its table's buffer, and loses no cell when rows are dropped and columns reordered") {
  const std::vector<Cells> cells = Cells::allocate(4, 10);
  for (Index cell = 0; cell < 40; ++cell) cells[cell % 4][cell / 4] = static_cast<double>(cell);
  const Indices kept{0, 1, 3, 4, 5, 6, 7, 8, 9};
  const Indices test{0};
  const Cells codes({-1, -2, -3, -4, -5, -6, -7, -8, -9, -10});
  const FeatureStore store(
      {{{cells[3], codes, cells[0], cells[1]}, kept}, {{Cells({50}), Cells({51}), Cells({52}), Cells({53})}, test}});
  CHECK(store.matrix().values == cells[0].buffer()->data());
  CHECK(store.gather(Indices{0, 2, 8, 9}) ==
        std::vector<double>{3, -1, 0, 1, 15, -4, 12, 13, 39, -10, 36, 37, 50, 51, 52, 53});
}
