// What the `folds` shortcut derives for each split, against a pipeline fitted to that split's training rows.
#include "pipeline/folds.hpp"

#include <fmt/core.h>

#include <atomic>

#include "engine/task.hpp"
#include "framework/tables.hpp"
#include "pipeline/pipeline.hpp"
#include "pipeline/shared_columns.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// An offset; a column that is constant but for one row; one row far from the rest; gaps among distinct numbers, among
/// tied ones, and in all rows but three; 60 levels of unequal counts; three levels of which one has a single row; and a
/// category with gaps.
auto awkward_folds_data() {
  const auto or_gap = [](bool is_gap, auto value) { return is_gap ? std::string() : fmt::format("{}", value); };
  return data_of(lines_of("a,b,c,d,e,f,g,h,i,y", 200,
                          [&](int row) {
                            return fmt::format("{},{},{},{},{},{},w{},{},{},{}", 1e9 + row * 7 % 11, row == 0 ? 5 : 0.1,
                                               row == 9 ? 1e12 : row * 0.3, or_gap(row % 7 == 3, std::sin(row)),
                                               or_gap(row % 5 == 0, row % 4), or_gap(row > 2, 8 + row), row % 60,
                                               row == 4 ? 'r' : "pq"[row % 2], or_gap(row % 9 == 0, "uvw"[row % 3]),
                                               std::cos(row * row));
                          }),
                 {.target = "y", .categorical = {"g"}});
}

Index served_cells(const Data& data, const std::string& model, const std::string& splitter) {
  const Splits all = splits(splitter, data.rows());
  std::atomic<Index> count = 0;
  fit_folds(
      data, first_indices(data.rows().count()), pointers_to(all), {.scale = Scale::standard}, models(model), {},
      [&](Index /*setting*/, Index /*split*/, const Predictions& /*cell*/) { ++count; }, Call(services()));
  return count;
}

}  // namespace

TEST_CASE("the shared columns add up to the columns of each split's own pipeline") {
  const auto data = awkward_folds_data();
  REQUIRE(data->feature_count() == 9);
  const Frame all(*data, first_indices(200));
  for (const std::string splitter : {"kfold:k=8", "kfold:k=4:shuffle=no:stratify=no", "loo"}) {
    const Splits folds = splits(splitter, data->rows());
    const FoldEncodings encodings(all, folds);
    const SharedColumns merged(all, encodings);
    const EncodedRows shared = merged.encode();
    Indices targets(merged.width());
    std::vector<double> offsets(merged.width());
    std::vector<double> factors(merged.width());
    for (const Scale scale : {Scale::standard, Scale::range, Scale::none}) {
      const FoldScaling scaling(all, folds, encodings, scale);
      double gap = 0;
      for (Index split = 0; split < std::ssize(folds); ++split) {
        merged.write_merging(split, scaling.of(split), {targets, offsets, factors});
        const Pipeline own(*data, folds[split].training_rows(200), all.rows, {.scale = scale});
        const Matrix& expected = own.encoded_test();
        REQUIRE(std::ranges::max(targets) + 1 == expected.columns);
        for (Index row = 0; row < 200; ++row) {
          std::vector<double> found(expected.columns);
          for (Index column = 0; column < merged.width(); ++column) {
            if (targets[column] >= 0)
              found[targets[column]] += (shared.matrix(row, column) - offsets[column]) * factors[column];
          }
          for (Index column = 0; column < expected.columns; ++column)
            gap =
                std::max(gap, std::abs(found[column] - expected(row, column)) / (1 + std::abs(expected(row, column))));
        }
      }
      INFO(splitter, " with scale ", static_cast<int>(scale));
      CHECK(gap < 1e-7);  // The mean of the first column is rounded to that much.
    }
  }
}

TEST_CASE("a model that merges columns serves the splits whatever their gaps and levels") {
  const auto data = awkward_folds_data();
  // Taking the far row out of the sums would leave no digit, so the split that tests it is declined.
  CHECK(served_cells(*data, "ridge:lambda=1,10", "kfold:k=8") == 2 * 7);
  CHECK(served_cells(*data, "baseline", "loo") == 200);
}

TEST_CASE("another model serves the splits that share their medians and levels") {
  // Without one of 41 distinct numbers, the median is one of two values, but for the middle number and the gap.
  const auto gap = data_of(
      lines_of("x,y", 42, [](int row) { return fmt::format("{},{}", row == 41 ? "" : std::to_string(row), row % 5); }),
      {.target = "y"});
  CHECK(served_cells(*gap, "linear", "loo") == 40);
  const auto lone_level = data_of("c,y\na,0\na,1\nb,0\nb,2\nc,3\na,4.5\n", {.target = "y"});
  CHECK(served_cells(*lone_level, "linear", "loo") == 5);
}
