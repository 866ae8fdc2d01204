#include "design.hpp"

#include <cmath>
#include <numeric>

#include "facts.hpp"
#include "row_kernels.hpp"

namespace foldwise::linear {

arma::mat Terms::centred(const Selection& rows, const arma::vec& centre) const {
  arma::mat block(basis.terms(), rows.count, arma::fill::none);
  for (Index index = 0; index < rows.count; ++index) {
    prefetch(rows, index);
    write(rows[index], centre.memptr(), 1, block.colptr(index));
  }
  return block;
}

Design::Design(Terms terms, const Rows& rows)
    : terms_(std::move(terms)), rows_(rows), term_count_(terms_.basis.terms()), centre_(term_count_ + outputs()) {
  if (terms_.features.is_sparse()) {
    centre_sparse_rows();
    return;
  }
  // The centre first moves to the first row, so that a constant column becomes exactly 0, and from there to the mean.
  // The mean of about 1,000 rows is near enough. With weights all rows are read, since a sample could miss a few
  // heavy ones.
  move_centre_to_mean(count());
  move_centre_to_mean(has_unit_weights(rows) ? count() / 1024 + 1 : 1);
}

Design::Design(const TrainingSet& training, const Expansion& expansion)
    : Design(Terms(training.features, Basis(expansion, training)), training.rows) {}

arma::vec Design::term_centre() const { return {centre_.memptr(), static_cast<arma::uword>(term_count_)}; }

arma::mat Design::weighted_records(const Selection& rows) const {
  arma::mat block(width(), rows.count, arma::fill::none);
  for (Index index = 0; index < rows.count; ++index) {
    terms_.prefetch(rows, index);
    write_record(rows[index], std::sqrt(rows_.weight(rows[index])), block.colptr(index));
  }
  return block;
}

arma::mat Design::transposed_times(const arma::mat& values, const Context& context) const {
  if (sparse_) return sparse_->transposed_times(values, context);
  return sum_parts(all(), width(), context, [&](const Selection& part) {
    arma::mat sums(1 + term_count_, values.n_cols);
    for_each_block(part, context, [&](const Selection& block) {
      const Matrix features = terms_.features.slice(block.first, block.count);
      for (arma::uword output = 0; output < values.n_cols; ++output) {
        const double* factors = values.colptr(output) + block.first;
        sums.at(0, output) += std::reduce(factors, factors + block.count);
        accumulate_rows(features, centre_.memptr(), factors, sums.colptr(output) + 1);
      }
    });
    return sums;
  });
}

void Design::centre_sparse_rows() {
  sparse_ = std::make_shared<SparseColumns>(terms_.features, rows_);
  std::copy_n(sparse_->centre().begin(), term_count_, centre_.begin());
  std::vector<double> deviations(count());
  for (Index output = 0; output < outputs(); ++output) {
    for (Index row = 0; row < count(); ++row) deviations[row] = target(row, output) - target(0, output);
    centre_[term_count_ + output] = target(0, output) + rows_.mean(deviations);
  }
}

/// Moves the centre to the weighted mean of every `stride`-th row.
void Design::move_centre_to_mean(Index stride) {
  arma::vec record(width());
  arma::vec sum(width());
  for (Index row = 0; row < count(); row += stride) {
    write_record(row, stride == count() ? 1 : rows_.weight(row), record.memptr());
    sum += record;
  }
  centre_ += sum.tail(centre_.n_elem) / sum[0];
}

}  // namespace foldwise::linear
