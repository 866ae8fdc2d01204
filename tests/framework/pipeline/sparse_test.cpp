#include "framework/tables.hpp"
#include "pipeline/encoder.hpp"
#include "pipeline/splicing.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

FeatureStore without_zeros(const FeatureStore& dense) {
  NewRows rows = NewRows::sparse(dense.width());
  for (Index row = 0; row < dense.row_count(); ++row) {
    for (Index column = 0; column < dense.width(); ++column) {
      if (dense.at(row, column) != 0) rows.add(column, dense.at(row, column));
    }
    rows.end_row();
  }
  return store_of(std::move(rows));
}

std::vector<double> cells_in(const Matrix& matrix) {
  std::vector<double> cells(matrix.rows * matrix.columns);
  for (Index row = 0; row < matrix.rows; ++row) matrix.copy_row(row, cells.data() + row * matrix.columns);
  return cells;
}

/// A rare column, a stamp far from 0, a gap whose median is not 0, a column of zeros, and a category.
const std::string awkward_zeros =
    "rare,stamp,gappy,none,town,y\n0,1e15,4,0,Bonn,1.5\n7,1000000000000003,,0,Ulm,2.5\n0,1000000000000001,6,0,Wien,3."
    "5\n"
    "0,1000000000000004,0,0,Bonn,4.5\n2,0,9,5,Graz,5.5\n";

}  // namespace

TEST_CASE("sparse rows are encoded to the cells that dense ones are, in either form") {
  const auto data = data_of(awkward_zeros, {.target = "y", .features = {"rare,stamp,gappy,none,town"}});
  const FeatureStore sparse = without_zeros(data->features);
  const SharedFeatures features = borrowed(data->schema.features);
  const Indices training{3, 1, 0, 2, 1};
  const Indices all = first_indices(5);
  for (const Scale scale : {Scale::standard, Scale::range, Scale::none}) {
    const Encoder plain(features, learn_preprocessing({*data, training}, scale, true));
    const Encoder compressed(features, learn_preprocessing({features, sparse, training}, scale, true));
    const std::vector<double> expected = cells_in(plain.encode(data->features, all).matrix);
    for (const bool takes_sparse : {true, false}) {
      const EncodedRows found = compressed.encode(sparse, all, takes_sparse);
      CHECK(found.matrix.is_sparse() == takes_sparse);
      const std::vector<double> cells = cells_in(found.matrix);
      REQUIRE(cells.size() == expected.size());
      for (std::size_t cell = 0; cell < cells.size(); ++cell)
        CHECK(cells[cell] == doctest::Approx(expected[cell]).epsilon(1e-12));
    }
  }
}

TEST_CASE("sparse numbers are centred without a copy, and gaps that a model takes make the rows dense") {
  const std::vector<Feature> features{{.name = "a"}, {.name = "b"}};
  const FeatureStore cells = without_zeros(FeatureStore({0, 2, 4, 0, 0, undefined}, 2));
  const Frame training(borrowed(features), cells, {1, 0});
  const Encoder encoder(training.features, learn_preprocessing(training, Scale::standard, false, {.gaps = true}));
  const EncodedRows found = encoder.encode(cells, training.rows, true);
  CHECK(found.matrix.sparse.values == cells.matrix().sparse.values);
  CHECK(cells_in(found.matrix) == std::vector<double>{1, -1, -1, 1});
  CHECK(!encoder.encode(cells, Indices{2}, true).matrix.is_sparse());
}

TEST_CASE("new columns stand where the first of the old ones stood, whatever the forms") {
  const FeatureStore old_cells({1, 2, 0, 4, 5, 0, 7, 8, 9, 10, 11, 12}, 4);
  const FeatureStore new_cells({-1, 0, -3, 0, -5, -6}, 3);
  const Indices rows{1, 0};
  const Indices given{1, 3};
  for (const FeatureStore& cells : {old_cells, without_zeros(old_cells)}) {
    CHECK(cells_in(excerpt(cells, rows, given).matrix()) == std::vector<double>{0, 8, 2, 4});
    for (const FeatureStore& made : {new_cells, without_zeros(new_cells)}) {
      const FeatureStore found = spliced(cells, rows, given, made);
      CHECK(cells_in(found.matrix()) == std::vector<double>{5, -1, 0, -3, 7, 1, 0, -5, -6, 0});
      CHECK(found.is_sparse() == (cells.is_sparse() || made.is_sparse()));
    }
  }
}
