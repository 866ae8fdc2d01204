#include "row_space.hpp"

#include <algorithm>

namespace foldwise::linear {
namespace {

/// Finds duplicate rows. `rows` lists the first occurrence of each distinct row, and row i equals rows[places[i]].
struct DistinctRows {
  Indices rows;
  arma::uvec places;

  explicit DistinctRows(const Matrix& features) : places(features.rows) {
    for (Index row = 0; row < features.rows; ++row) {
      const std::span<const double> values = features.row(row);
      const auto is_same = [&](Index other) {
        return std::equal(values.begin(), values.end(), features.row(other).begin());
      };
      places[row] = std::find_if(rows.begin(), rows.end(), is_same) - rows.begin();
      if (places[row] == rows.size()) rows.push_back(row);
    }
  }
};

}  // namespace

RowSpace::RowSpace(const Design& design, const Context& context) : origin_(design.term_count()) {
  const Terms& terms = design.terms();
  origin_ = terms.centred({1}, origin_);
  const DistinctRows distinct(terms.features);
  directions_ = terms.centred(Selection::of(std::span(distinct.rows).subspan(1)), origin_);
  const arma::mat products = directions_.t() * directions_;
  context.throw_if_cancelled();
  mixing_ = Factor::of(products);
  if (mixing_ && mixing_->amplification(products.diag()) <= most_amplification) {
    coordinates_ = mixing_->upper();
  } else {
    orthonormalize();
  }
  coordinates_ = arma::join_rows(arma::mat(coordinates_.n_rows, 1), coordinates_);
  coordinates_ = arma::mat(coordinates_.cols(distinct.places));
}

Affine RowSpace::lift(const Affine& functions) const {
  return {origin_, directions_ * (mixing_ ? mixing_->solve_upper(functions.slopes) : functions.slopes),
          functions.levels - functions.centre.t() * functions.slopes};
}

/// Finds the basis by an SVD. That is slower, but handles dependent rows and columns of very different sizes.
void RowSpace::orthonormalize() {
  arma::mat left;
  arma::vec singular_values;
  arma::mat right;
  if (!arma::svd_econ(left, singular_values, right, directions_)) {
    throw Failure("the rows could not be factorized; scale the features");
  }
  const arma::uword rank = arma::accu(singular_values > 1e-13 * singular_values[0]);
  left.resize(left.n_rows, rank);
  coordinates_ = left.t() * directions_;
  directions_ = std::move(left);
  mixing_.reset();
}

}  // namespace foldwise::linear
