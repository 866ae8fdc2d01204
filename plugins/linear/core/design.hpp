#pragma once

#include "algebra.hpp"
#include "basis.hpp"
#include "facts.hpp"
#include "selection.hpp"

namespace foldwise::linear {

/// How many functions a linear model fits: one for numbers or two classes, else one a class.
inline Index output_count(Index class_count) { return std::max<Index>(scores_per_row(class_count), 1); }

/// The terms of some rows, computed when they are read. It borrows the features.
struct Terms {
  Matrix features;
  Basis basis;

  explicit Terms(const Matrix& matrix) : features(matrix), basis(matrix.columns) {}
  Terms(const Matrix& matrix, Basis expansion) : features(matrix), basis(std::move(expansion)) {}

  [[nodiscard]] Selection all() const { return {features.rows}; }

  /// Writes `factor` times the terms of a row less `centre`, which has at least one number a term.
  void write(Index row, const double* centre, double factor, double* destination) const {
    const double* terms = basis.expand(features.row(row).data(), destination);
    const Index count = basis.terms();
    for (Index term = 0; term < count; ++term) destination[term] = factor * (terms[term] - centre[term]);
  }

  /// Asks the cache for a row that is soon to be read, since the processor cannot foresee a list.
  void prefetch(const Selection& rows, Index index) const {
    constexpr Index ahead = 6;
    if (rows.list == nullptr || index + ahead >= rows.count) return;
    const double* row = features.row(rows[index + ahead]).data();
    for (Index column = 0; column < std::min<Index>(features.columns, 256); column += 8)
      __builtin_prefetch(row + column);
  }

  /// The terms less `centre`, a column for each row.
  [[nodiscard]] arma::mat centred(const Selection& rows, const arma::vec& centre) const {
    arma::mat block(basis.terms(), rows.count, arma::fill::none);
    for (Index index = 0; index < rows.count; ++index) {
      prefetch(rows, index);
      write(rows[index], centre.memptr(), 1, block.colptr(index));
    }
    return block;
  }
};

/// The rows of a regression problem as records [1, terms, targets], less a centre near their mean so that large offsets
/// cost no digits. A class is the target +1 for its own output and -1 for the others. Nothing is copied.
class Design {
 public:
  Design(Terms terms, const Rows& rows)
      : terms_(std::move(terms)), rows_(rows), term_count_(terms_.basis.terms()), centre_(term_count_ + outputs()) {
    // Starting from a row leaves a constant column exactly 0. A sample is near enough to the mean, unless a few heavy
    // rows could hide from it.
    move_centre_to_mean(count());
    move_centre_to_mean(has_unit_weights(rows) ? count() / 1024 + 1 : 1);
  }

  explicit Design(const TrainingSet& training) : Design(Terms(training.features), training.rows) {}
  Design(const TrainingSet& training, const Expansion& expansion)
      : Design(Terms(training.features, Basis(expansion, training)), training.rows) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] Selection all() const { return terms_.all(); }
  [[nodiscard]] Index count() const { return rows_.count(); }
  [[nodiscard]] Index term_count() const { return term_count_; }
  [[nodiscard]] Index outputs() const { return output_count(rows_.class_count()); }
  [[nodiscard]] Index width() const { return 1 + term_count_ + outputs(); }
  [[nodiscard]] arma::vec term_centre() const { return {centre_.memptr(), static_cast<arma::uword>(term_count_)}; }
  [[nodiscard]] arma::rowvec target_centre() const { return centre_.tail(outputs()).t(); }

  [[nodiscard]] double target(Index row, Index output) const {
    if (rows_.class_count() == 0) return rows_.targets[row];
    return rows_.label(row) == (rows_.class_count() == 2 ? 1 : output) ? 1 : -1;
  }

  /// Writes `factor` times the record of a row, without its targets.
  void write_terms(Index row, double factor, double* record) const {
    record[0] = factor;
    terms_.write(row, centre_.memptr(), factor, record + 1);
  }

  void write_record(Index row, double factor, double* record) const {
    write_terms(row, factor, record);
    for (Index output = 0; output < outputs(); ++output) {
      record[1 + term_count_ + output] = factor * (target(row, output) - centre_[term_count_ + output]);
    }
  }

  /// The records, each times the root of its weight, a column for each row.
  [[nodiscard]] arma::mat weighted_records(const Selection& rows) const {
    arma::mat block(width(), rows.count, arma::fill::none);
    for (Index index = 0; index < rows.count; ++index) {
      terms_.prefetch(rows, index);
      write_record(rows[index], std::sqrt(rows_.weight(rows[index])), block.colptr(index));
    }
    return block;
  }

 private:
  void move_centre_to_mean(Index stride) {
    arma::vec record(width());
    arma::vec sum(width());
    for (Index row = 0; row < count(); row += stride) {
      write_record(row, stride == count() ? 1 : rows_.weight(row), record.memptr());
      sum += record;
    }
    centre_ += sum.tail(centre_.n_elem) / sum[0];
  }

  Terms terms_;
  Rows rows_;
  Index term_count_;
  arma::vec centre_;
};

}  // namespace foldwise::linear
