// `path` and `folds` against the plain loop.
#include <map>
#include <mutex>

#include "samples.hpp"

namespace foldwise::testing {
namespace {

/// Ties, copied rows, a constant column, two indicators that sum to 1, a large offset, a small scale and weights.
Sample awkward(Index rows, Index columns, Index class_count) {
  Indices positions = first_indices(rows);
  for (Index row = 7; row < rows; row += 7) positions[row] = row - 5;
  Sample sample = draw(rows, columns, class_count).subset(positions);
  set_column(sample, 0, [](auto features, Index /*row*/) { return 1e9 + features[0]; });
  set_column(sample, 1, [](auto features, Index /*row*/) { return std::round(3 * features[1]); });
  set_column(sample, 2, [](auto /*features*/, Index /*row*/) { return 0.1; });
  set_column(sample, 3, [](auto features, Index /*row*/) { return features[3] > 0; });
  set_column(sample, 4, [](auto features, Index /*row*/) { return 1 - features[3]; });
  set_column(sample, 5, [](auto features, Index /*row*/) { return 1e-4 * features[5]; });
  for (Index row = 0; row < rows; ++row) sample.weights.push_back(0.3 + row % 4);
  return sample;
}

Splits interleaved(Index rows, Index count) {
  Splits splits(count);
  for (Index row = 0; row < rows; ++row) splits[row % count].test.push_back(row);
  return splits;
}

/// Test sets that overlap, and leave some rows untested.
Splits overlapping(Index rows) {
  Splits splits = interleaved(rows / 2, 2);
  splits.push_back({.test = {0, 3, rows - 1}});
  splits.push_back({.test = {5}});
  return splits;
}

/// Any offsets and scales will do that differ from split to split.
void scaling(Index split, std::span<double> offsets, std::span<double> scales) {
  for (Index column = 0; column < std::ssize(scales); ++column) {
    offsets[column] = static_cast<double>(split % 5);
    scales[column] = std::ldexp(1, static_cast<int>((split + column) % 3) - 1);
  }
}

/// Some rows as the host presents them to the plain fit of a split.
class Scaled {
 public:
  Scaled(const Sample& all, const Indices& rows, Index split) : sample_(all.subset(rows)) {
    std::vector<double> offsets(all.matrix().columns);
    std::vector<double> scales(offsets.size());
    scaling(split, offsets, scales);
    columns_.reserve(scales.size());
    for (Index column = 0; column < std::ssize(scales); ++column) {
      set_column(sample_, column,
                 [&](auto features, Index /*row*/) { return (features[column] - offsets[column]) / scales[column]; });
      pointers_.push_back(
          &columns_.emplace_back(Column{sizeof(Column), "x", FW_COLUMN_NUMERIC, offsets[column], scales[column]}));
    }
  }

  [[nodiscard]] Matrix matrix() const { return sample_.matrix(); }
  [[nodiscard]] TrainingSet training(Outputs outputs) const { return {matrix(), sample_.rows(), pointers_, outputs}; }

 private:
  Sample sample_;
  std::vector<Column> columns_;
  std::vector<const Column*> pointers_;
};

struct Agreement {
  Index declined = 0;
  double gap = 0;  ///< The largest, in any number, label or score.
};

enum class Shortcut { path, folds };

Agreement compare(Shortcut shortcut, const std::string& spec, const Sample& sample, const Splits& splits) {
  const std::vector<ModelHandle> settings = models(spec);
  const Outputs wanted{.scores = true};
  const Call call(services());
  std::mutex mutex;
  std::map<std::pair<Index, Index>, PredictionStore> cells;
  const auto put = [&](Index setting, Index split, const Predictions& predictions) {
    const std::lock_guard lock(mutex);
    cells[{setting, split}].append(predictions);
  };
  if (shortcut == Shortcut::folds) ModelHandle::folds(settings, {sample.training(wanted), splits, scaling}, put, call);

  Agreement agreement;
  for (Index split = 0; split < std::ssize(splits); ++split) {
    const Scaled training(sample, splits[split].training_rows(sample.rows().count()), split);
    const Scaled test(sample, splits[split].test, split);
    if (shortcut == Shortcut::path) {
      const auto put_here = [&](Index setting, Index /*zero*/, const Predictions& cell) { put(setting, split, cell); };
      ModelHandle::path(settings, training.training(wanted), test.matrix(), put_here, call);
    }
    for (Index setting = 0; setting < std::ssize(settings); ++setting) {
      const auto cell = cells.find({setting, split});
      agreement.declined += cell == cells.end() ? 1 : 0;
      if (cell == cells.end()) continue;
      const auto fitted = settings[setting].fit(training.training(wanted), call);
      const PredictionStore plain = predict(*fitted, test.matrix(), sample.class_count, wanted);
      agreement.gap = std::max(
          {agreement.gap, distance(plain.values, cell->second.values), distance(plain.scores, cell->second.scores)});
    }
  }
  CHECK(call.warnings().empty());
  return agreement;
}

void check(Shortcut shortcut, const std::string& spec, const Sample& sample, const Splits& splits, double tolerance) {
  INFO(spec, " on ", sample.matrix().rows, " x ", sample.matrix().columns, ", ", sample.class_count, " classes, ",
       splits.size(), " splits");
  const Agreement agreement = compare(shortcut, spec, sample, splits);
  CHECK(agreement.declined == 0);
  CHECK(agreement.gap < tolerance);
}

}  // namespace

TEST_CASE("folds equal the plain loop") {
  for (const Index classes : {0, 2, 3}) {
    const Sample sample = awkward(150, 7, classes);
    for (const Splits& splits : {interleaved(150, 3), interleaved(150, 10), interleaved(150, 150), overlapping(150)}) {
      for (const char* spec : {"baseline:shrink=0,3", "linear:degree=0..3", "ridge:lambda=1,0.01,1e4,1"}) {
        check(Shortcut::folds, spec, sample, splits, 1e-9);
      }
    }
  }
}

TEST_CASE("folds equal the plain loop when the rows are cut into parts") {
  const Sample sample = awkward(40'000, 24, 0);
  for (const char* spec : {"linear", "ridge:lambda=0.1,100"}) {
    check(Shortcut::folds, spec, sample, {interleaved(40'000, 2)[0]}, 1e-9);
  }
}

TEST_CASE("paths equal the plain loop") {
  for (const auto& [rows, columns] : {std::pair{150, 7}, std::pair{24, 60}}) {
    const Splits splits = interleaved(rows, 3);
    for (const Index classes : {0, 2, 3}) {
      const Sample sample = awkward(rows, columns, classes);
      check(Shortcut::path, "ridge:lambda=1,0,0.01,1e4,1", sample, splits, 1e-10);
      if (classes == 0) check(Shortcut::path, "lasso:lambda=0.01..300@9log", sample, splits, 1e-7);
      if (classes > 0) check(Shortcut::path, "logistic:lambda=0.01..1e3@11log", sample, splits, 1e-5);
    }
  }
}

TEST_CASE("the logistic path equals the plain loop when the whole Hessian is too large to form") {
  check(Shortcut::path, "logistic:lambda=0.1,3,100", awkward(600, 60, 8), {interleaved(600, 5)[0]}, 1e-5);
}

TEST_CASE("the logistic path equals the plain loop on rows that it rounds to single precision") {
  const Splits splits{interleaved(6'001, 20)[0]};
  for (const Index classes : {2, 3}) {
    Sample sample = draw(6'001, 23, classes);
    set_column(sample, 0, [](auto features, Index /*row*/) { return 1e9 + features[0]; });
    check(Shortcut::path, "logistic:lambda=0.01..1e3@6log", sample, splits, 1e-5);
    // Two columns differ by little more than that rounding, except in the test rows, where the slopes then show.
    set_column(sample, 2,
               [](auto features, Index row) { return features[1] + (row % 20 == 0 ? 1 : 1e-6) * features[2]; });
    check(Shortcut::path, "logistic:lambda=0.01..1e3@6log", sample, splits, 1e-5);
  }
}

TEST_CASE("the logistic path equals the plain loop on indicators, of which it skips the zeros") {
  for (const Index classes : {2, 4}) {
    Sample sample = draw(900, 42, classes);
    for (Index level = 0; level < 40; ++level) {
      set_column(sample, 2 + level,
                 [&](auto /*features*/, Index row) { return (level < 23 ? row % 23 : 23 + row % 17) == level; });
    }
    // The usual scaling has offsets, which would leave no zero. Split 0 has none.
    check(Shortcut::path, "logistic:lambda=0.1..1e3@5log", sample, {interleaved(900, 5)[0]}, 1e-5);
  }
}

TEST_CASE("the logistic path equals the plain loop on large columns that nearly separate the classes") {
  Index declined = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Sample sample = draw(16, 3, 5, seed);
    set_column(sample, 0, [](auto features, Index /*row*/) { return 1e5 * features[0]; });
    set_column(sample, 1, [](auto features, Index /*row*/) { return 1e3 * features[1]; });
    const Agreement agreement = compare(Shortcut::path, "logistic:lambda=0.01..1e3@6log", sample, {{.test = {0, 1}}});
    CHECK(agreement.gap < 1e-5);
    declined += agreement.declined;
  }
  CHECK(declined < 120);  // Half of the cells.
}

TEST_CASE("the lasso path is declined where equally good solutions predict differently") {
  Sample sample = draw(40, 3);
  // After `scaling`, these are copies of column 0, at first in all rows but one.
  set_column(sample, 2, [](auto features, Index row) { return row == 9 ? 5 : 4 * features[0]; });
  CHECK(compare(Shortcut::path, "lasso:lambda=0.1,1,1e4", sample, {{.test = {8, 9}}}).declined == 2);
  set_column(sample, 2, [](auto features, Index /*row*/) { return 4 * features[0]; });
  check(Shortcut::path, "lasso:lambda=0.1,1,1e4", sample, {{.test = {8, 9}}}, 1e-7);
}

TEST_CASE("a split that loses rank is declined, and only that one") {
  Sample sample = draw(40, 3);
  set_column(sample, 2, [](auto /*features*/, Index row) { return row == 9; });
  for (const Index count : {5, 40}) {
    for (const char* spec : {"linear", "ridge:lambda=0"}) {
      const Agreement agreement = compare(Shortcut::folds, spec, sample, interleaved(40, count));
      CHECK(agreement.declined == 1);
      CHECK(agreement.gap < 1e-10);
    }
  }
}

TEST_CASE("a split whose test rows dwarf its training rows is declined") {
  Sample outlier = draw(40, 3);
  outlier.features[0] = 1e10;
  CHECK(compare(Shortcut::folds, "ridge:lambda=1", outlier, {interleaved(40, 5)[0]}).declined == 1);
  Sample heavy = draw(40, 3);
  heavy.weights.assign(40, 1);
  heavy.weights[0] = 1e15;
  for (const char* spec : {"baseline", "linear", "ridge:lambda=1"}) {
    CHECK(compare(Shortcut::folds, spec, heavy, {interleaved(40, 5)[0]}).declined == 1);
  }
}

TEST_CASE("waves take the shortcut only when their period is given") {
  const Sample sample = draw(40, 2);
  CHECK(compare(Shortcut::folds, "linear:basis=trigonometric", sample, interleaved(40, 4)).declined == 4);
  check(Shortcut::folds, "linear:basis=trigonometric:degree=1,2:period=5", sample, interleaved(40, 4), 1e-11);
}

TEST_CASE("exact ties between classes fall the same way in both") {
  Sample sample{std::vector<double>(24, 0.3), {}, 3, std::vector<double>(24, 0.1)};
  for (Index row = 0; row < 24; ++row) sample.targets.push_back(static_cast<double>(row % 3));
  for (const char* spec : {"baseline", "linear", "ridge:lambda=1"}) {
    check(Shortcut::folds, spec, sample, interleaved(24, 4), 1e-12);
    check(Shortcut::folds, spec, sample, interleaved(24, 24), 1e-12);
  }
}

TEST_CASE("leave-one-out gives the known error of a line") {
  const Sample line{{1, 2, 3, 4, 5, 6, 7, 8}, {1, 3, 2, 5, 4, 7, 8, 7}};
  const Splits splits = interleaved(8, 8);
  std::vector<double> squares(8, undefined);
  const auto put = [&](Index /*setting*/, Index row, const Predictions& cell) {
    squares[row] = std::pow(line.targets[row] - cell.values[0], 2);
  };
  ModelHandle::folds(models("linear"), {line.training(), splits, scaling}, put, Call(services()));
  CHECK(std::abs(line.rows().mean(squares) - 1.498577279) < 1e-9);
}

}  // namespace foldwise::testing
