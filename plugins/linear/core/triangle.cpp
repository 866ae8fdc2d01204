#include "triangle.hpp"

#include <cmath>

namespace foldwise::linear {
namespace {

/// The sizes against which the unexplained part of each term is judged. Each is the term's norm, plus an allowance
/// for the rounding error that a large offset or the computation of an expanded term leaves.
arma::vec reference_norms(const Design& design, const Triangle& triangle) {
  const std::vector<double> amplitudes = design.terms().basis.amplitudes();
  arma::vec references = design.term_centre();
  for (Index term = 0; term < design.term_count(); ++term) {
    const double rounded = 1e-5 * std::abs(references[term]) + 1e-2 * amplitudes[term];
    references[term] = arma::norm(triangle.upper.col(term)) + rounded * std::sqrt(triangle.means.weight);
  }
  return references;
}

/// The Givens rotation with the row above that makes one entry 0.
void rotate_away(arma::mat& upper, Index row, Index column) {
  const double length = std::hypot(upper.at(row - 1, column), upper.at(row, column));
  if (length == 0) return;
  const double cosine = upper.at(row - 1, column) / length;
  const double sine = upper.at(row, column) / length;
  for (arma::uword later = column; later < upper.n_cols; ++later) {
    const double above = upper.at(row - 1, later);
    upper.at(row - 1, later) = cosine * above + sine * upper.at(row, later);
    upper.at(row, later) = cosine * upper.at(row, later) - sine * above;
  }
}

}  // namespace

Triangle::Triangle(const Design& design, const Context& context) {
  const Index width = design.width();
  const auto factorize = [&](const Selection& part) {
    arma::mat factor(width, width);
    for_each_block(part, context,
                   [&](const Selection& block) { absorb_rows(factor, design.weighted_records(block).t()); });
    return factor;
  };
  const arma::mat whole = reduce_parts(design.all(), width, context, factorize, absorb_rows);
  means = Means::of(design, whole(0, 0) * whole(0, 0), whole.row(0));
  upper = rectangle(whole, 1, 1, width - 1, width - 1);
}

Triangle Triangle::penalized(double lambda) const {
  Triangle copy = *this;
  absorb_rows(copy.upper, std::sqrt(lambda) * arma::eye(means.terms.n_elem, upper.n_cols));
  return copy;
}

TriangleSolution::TriangleSolution(const Design& design, const Triangle& triangle) : factor_(arma::mat()) {
  const Index terms = design.term_count();
  const arma::vec references = reference_norms(design, triangle);
  arma::mat upper = triangle.upper;
  for (Index term = 0; term < terms; ++term) {
    const double unexplained = arma::norm(upper.col(term).subvec(rank(), term));
    const bool independent = unexplained > 1e-10 * references[term];
    if (independent ? unexplained < 1e-7 * references[term] : unexplained > 1e-12 * references[term]) clear_ = false;
    if (!independent) continue;
    for (Index row = term; row > rank(); --row) rotate_away(upper, row, term);
    kept_.push_back(term);
  }
  arma::mat kept_columns(rank(), rank());
  for (Index index = 0; index < rank(); ++index) kept_columns.col(index) = upper.col(kept_[index]).head(rank());
  factor_ = Factor(std::move(kept_columns));
  slopes_ = spread(factor_.solve_upper(rectangle(upper, 0, terms, rank(), design.outputs())), terms);
}

Affine TriangleSolution::orthonormal_functions(const Design& design, const Means& means) const {
  arma::mat slopes = arma::join_rows(arma::mat(rank(), 1), factor_.inverse_upper());
  slopes = spread(slopes, design.term_count());
  arma::rowvec levels = -means.terms.t() * slopes;
  levels[0] = 1 / std::sqrt(means.weight);
  return {design.term_centre(), std::move(slopes), std::move(levels)};
}

/// Turns a matrix with a row for each kept term into one with a row for each term. Dropped terms get zeros.
arma::mat TriangleSolution::spread(const arma::mat& of_kept, Index terms) const {
  arma::mat of_all(terms, of_kept.n_cols);
  for (Index index = 0; index < rank(); ++index) of_all.row(kept_[index]) = of_kept.row(index);
  return of_all;
}

}  // namespace foldwise::linear
