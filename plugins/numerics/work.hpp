#pragma once

#include <foldwise/model.hpp>

namespace foldwise::numerics {

/// The dimensions of one fit as doubles, for the formulas that predict a model's running time. The constants in those
/// formulas are fitted to CPU times on real tables of 500 to 20,000 rows, on a processor with AVX2.
struct Work {
  explicit Work(const fw_fit_size& size)
      : rows(static_cast<double>(size.rows)),
        test_rows(static_cast<double>(size.test_rows)),
        columns(static_cast<double>(size.columns)),
        entries(size.entries),
        classes(static_cast<double>(size.class_count)) {}

  [[nodiscard]] bool is_sparse() const { return entries < columns; }
  /// How many numbers a model computes for a row: one for each of three or more classes, and otherwise one.
  [[nodiscard]] double outputs() const { return classes > 2 ? classes : 1; }

  double rows;
  double test_rows;
  double columns;
  double entries;
  double classes;
};

}  // namespace foldwise::numerics
