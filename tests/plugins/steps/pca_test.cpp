#include <foldwise/random.hpp>

#include "fitting.hpp"

namespace foldwise::testing {
namespace {

/// One cell in ten is filled, and the rows have weights.
Sample scattered_sample(Index rows, Index columns) {
  Random random(1);
  Sample sample{.targets = Numbers(rows)};
  for (Index cell = 0; cell < rows * columns; ++cell)
    sample.features.push_back(random.below(10) == 0 ? random.uniform() : 0);
  for (Index row = 0; row < rows; ++row) sample.weights.push_back(0.5 + random.uniform());
  return sample;
}

/// The sum of the squares of each component in the training rows. Unlike an axis, it is unique for equal eigenvalues.
Numbers component_sizes(Index components, const TrainingSet& training) {
  const TrainedStep pca("pca:components=" + std::to_string(components), training);
  Numbers sums(pca.names().size());
  for (std::size_t cell = 0; cell < pca.training_cells.size(); ++cell)
    sums[cell % sums.size()] += std::pow(pca.training_cells[cell], 2);
  return sums;
}

TEST_CASE("pca gives scikit-learn's components, for tall and wide rows, with and without weights") {
  for (const bool weighted : {false, true}) {
    const Sample tall = reference_table(false, weighted);
    for (const auto& [shape, sample] : {std::pair("tall", tall), std::pair("wide", tall.subset(first_indices(8)))}) {
      const TrainedStep pca("pca:components=4", sample.training());
      const Numbers expected = reference("steps", std::string(shape) + (weighted ? "_weighted" : ""));
      CHECK(distance(pca.of_values(reference("steps", "queries"), 12), expected) < 1e-10);
      CHECK(pca.names() == Names{"pc1", "pc2", "pc3", "pc4"});
      CHECK(pca.transform->columns().front().scaled);
      CHECK(pca.warnings.empty());
    }
  }
}

TEST_CASE("pca keeps 95% of the variance by default") {
  CHECK(TrainedStep("pca", reference_table().training()).names().size() ==
        reference("steps", "components_for_95_percent").front());
}

TEST_CASE("pca gives the same components for sparse rows as for dense ones") {
  // The first two shapes are solved by Lanczos, and the others directly.
  for (const auto& shape : {std::pair(300, 150), {150, 300}, {200, 20}, {20, 200}}) {
    const auto [rows, columns] = shape;
    CAPTURE(shape.first);
    Numbers offsets;
    Numbers factors;
    for (int column = 0; column < columns; ++column) {
      offsets.push_back(0.1 * (column % 3));
      factors.push_back(column % 4);
    }
    const SparseSample sample(scattered_sample(rows, columns), offsets, factors);
    const TrainedStep sparse("pca:components=5", sample.training());
    const TrainedStep dense("pca:components=5", sample.dense.training());
    CHECK(distance(sparse.training_cells, dense.training_cells) < 1e-9);
    CHECK(distance(sparse.cells(sample.dense.matrix()), dense.training_cells) < 1e-9);
  }
}

TEST_CASE("pca finds every copy of a repeated eigenvalue in sparse rows") {
  // Six equal blocks on the diagonal, so most eigenvalues come five times.
  const Sample block = scattered_sample(50, 40);
  Sample blocks{Numbers(300 * 240), Numbers(300)};
  for (Index row = 0; row < 300; ++row)
    std::ranges::copy(block.matrix().row(row % 50), &blocks.features[row * 240 + row / 50 * 40]);
  const SparseSample sample(blocks);
  for (const Index count : {3, 8, 14}) {
    CHECK(distance(component_sizes(count, sample.training()), component_sizes(count, blocks.training())) < 1e-9);
  }
}

TEST_CASE("pca solves sparse indicators, which have very few distinct eigenvalues") {
  constexpr Index columns = 150;
  for (const auto& shape : {std::pair(150, 150), {303, 150}, {130, 150}, {195, 5}, {136, 17}, {117, 2}}) {
    const auto [rows, levels] = shape;
    Sample indicators{Numbers(rows * columns), Numbers(rows)};
    for (Index row = 0; row < rows; ++row) indicators.features[row * columns + row % levels] = 1;
    const SparseSample sample(indicators);
    for (const Index count : {1, 2, 10}) {
      CAPTURE(shape.first);
      CAPTURE(count);
      CHECK(distance(component_sizes(count, sample.training()), component_sizes(count, indicators.training())) < 1e-9);
    }
  }
}

TEST_CASE("pca leaves out the directions in which the training rows do not vary, and warns") {
  const Sample line{{1, -1, 7, 2, -2, 7, 3, -3, 7, 6, -6, 7}, {0, 0, 0, 0}};
  const TrainedStep pca("pca:components=3", line.training());
  // The two loadings are equally large, so the first is the positive one.
  CHECK(agree(pca.training_cells, {-2 * std::sqrt(2), -std::sqrt(2), 0, 3 * std::sqrt(2)}));
  CHECK(pca.warnings ==
        Names{"the training rows vary in fewer directions than pca was asked for, so it gave fewer components"});

  CHECK(TrainedStep("pca", line.subset(Indices{0}).training()).names().empty());
  CHECK(TrainedStep("pca", line.subset(Indices{1, 1, 1}).training()).names().empty());

  const SparseSample three_rows(scattered_sample(3, 200).subset([] {
    Indices copies;
    for (Index row = 0; row < 210; ++row) copies.push_back(row % 3);
    return copies;
  }()));
  const Numbers expected = TrainedStep("pca:components=2", three_rows.dense.training()).training_cells;
  for (const char* spec : {"pca:components=2", "pca:components=3", "pca:components=12"})
    CHECK(agree(TrainedStep(spec, three_rows.training()).training_cells, expected, 1e-9));
}

TEST_CASE("pca gives a row the same bits alone as among others") {
  const Sample sample = scattered_sample(200, 37);
  const TrainedStep pca("pca:components=7", sample.training());
  Numbers one_by_one;
  for (Index row = 0; row < 200; ++row)
    std::ranges::copy(pca.cells(sample.matrix().slice(row, 1)), std::back_inserter(one_by_one));
  CHECK(one_by_one == pca.training_cells);
}

TEST_CASE("pca refuses features whose squares overflow") {
  const Sample huge{{1e200, -1e200, 0}, {0, 0, 0}};
  CHECK_THROWS_WITH_AS(TrainedStep("pca", huge.training()), doctest::Contains("--step robust"), InvalidInput);
}

}  // namespace
}  // namespace foldwise::testing
