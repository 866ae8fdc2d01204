// Calls the bundled steps through the C contract.
#pragma once

#include <doctest/doctest.h>

#include "registry/step_handle.hpp"
#include "support/components.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {

using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

inline std::vector<const Component*> bundled_steps() {
  std::vector<const Component*> steps;
  for (const Component& component : bundled().components()) {
    if (component.kind() == "step") steps.push_back(&component);
  }
  return steps;
}

/// Row after row, also of sparse rows.
inline Numbers cells_of(const NewRows& rows) {
  const NewRows dense(rows.view());
  return {dense.view().values, dense.view().values + dense.view().rows * dense.view().columns};
}

struct TrainedStep {
  TrainedStep(std::string_view spec, const TrainingSet& training) : step(instance("step", spec)) {
    const Call call(services());
    transform = with_flags([&] { return step.fit(training, call); });
    training_cells = cells_of(transform->apply_to_training(training, call));
    warnings = call.warnings();
  }

  [[nodiscard]] NewRows rows(const Matrix& given) const { return transform->apply(given, Call(services())); }
  [[nodiscard]] Numbers cells(const Matrix& given) const { return cells_of(rows(given)); }
  [[nodiscard]] Numbers of_values(const Numbers& given, Index columns = 1) const {
    return cells({given.data(), std::ssize(given) / columns, columns});
  }

  [[nodiscard]] Names names() const {
    Names all;
    for (const NewColumn& column : transform->columns()) all.push_back(column.name);
    return all;
  }

  StepHandle step;
  std::unique_ptr<Transform> transform;
  Numbers training_cells;
  Names warnings;
};

/// Equal to within `tolerance`, with gaps in the same places.
inline bool agree(Numbers a, Numbers b, double tolerance = 1e-12) {
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    if (std::isnan(a[index]) && std::isnan(b[index])) a[index] = b[index] = 0;
  }
  return distance(a, b) <= tolerance;
}

/// A sample without its zeros, and with the same cells in dense form once they are offset and multiplied.
struct SparseSample {
  explicit SparseSample(Sample raw, Numbers column_offsets = {}, Numbers column_factors = {})
      : offsets(std::move(column_offsets)),
        factors(std::move(column_factors)),
        entries(NewRows::sparse(raw.matrix().columns)),
        dense(std::move(raw)) {
    const Matrix cells = dense.matrix();
    for (Index row = 0; row < cells.rows; ++row) {
      for (Index column = 0; column < cells.columns; ++column) {
        if (cells(row, column) != 0) entries.add(column, cells(row, column));
      }
      entries.end_row();
    }
    for (Index row = 0; row < cells.rows; ++row) matrix().copy_row(row, &dense.features[row * cells.columns]);
  }

  [[nodiscard]] Matrix matrix() const {
    Matrix view = entries.view();
    if (!offsets.empty())
      std::tie(view.sparse.offsets, view.sparse.factors) = std::pair(offsets.data(), factors.data());
    return view;
  }

  [[nodiscard]] TrainingSet training() const {
    TrainingSet set = dense.training();
    set.features = matrix();
    return set;
  }

  Numbers offsets;
  Numbers factors;
  NewRows entries;
  Sample dense;
};

/// A sample whose columns are categories that have `level_count` levels each.
struct CategorySample {
  CategorySample(Sample codes, Index level_count)
      : sample(std::move(codes)),
        column{sizeof(Column), "shop", FW_COLUMN_CATEGORY, 0, 1, "shop", level_count},
        columns(sample.matrix().columns, &column) {}

  [[nodiscard]] TrainingSet training() const { return {sample.matrix(), sample.rows(), columns}; }

  Sample sample;
  Column column;
  std::vector<const Column*> columns;
};

/// Texts, row after row, in the columns x1, x2...
struct TextSample {
  explicit TextSample(std::vector<const char*> cells, Index columns = 1)
      : texts(std::move(cells)), shape{Numbers(texts.size()), Numbers(texts.size() / columns)} {}

  [[nodiscard]] Matrix matrix() const {
    return {.rows = shape.matrix().rows, .columns = shape.matrix().columns, .texts = texts.data()};
  }
  [[nodiscard]] TrainingSet training() const { return {matrix(), shape.rows(), shape.training().columns}; }

  std::vector<const char*> texts;
  Sample shape;
};

/// The table of tests/reference/steps.py: 30 rows of 12 columns.
inline Sample reference_table(bool classes = false, bool weighted = false) {
  return {reference("steps", "features"), reference("steps", classes ? "classes" : "numbers"), classes ? 3 : 0,
          weighted ? reference("steps", "weights") : Numbers()};
}

}  // namespace foldwise::testing
