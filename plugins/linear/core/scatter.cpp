#include "scatter.hpp"

#include "algebra.hpp"

namespace foldwise::linear {
namespace {

/// The Gram matrix of all the rows, from their stored entries alone.
arma::mat sparse_gram_matrix(const Design& design, const Context& context) {
  const arma::rowvec centre = design.target_centre();
  arma::vec weights(design.count());
  arma::mat targets(design.count(), design.outputs());
  for (Index row = 0; row < design.count(); ++row) {
    weights[row] = design.rows().weight(row);
    for (Index output = 0; output < design.outputs(); ++output) {
      targets.at(row, output) = design.target(row, output) - centre[output];
    }
  }
  const arma::mat weighted = targets.each_col() % weights;
  arma::mat gram = design.sparse()->products(weights, context);
  gram.resize(design.width(), design.width());
  gram.tail_cols(design.outputs()) =
      arma::join_cols(design.transposed_times(weighted, context), arma::mat(targets.t() * weighted));
  return gram;
}

}  // namespace

arma::mat gram_matrix(const Design& design, const Selection& rows, const Context& context) {
  const bool is_every_row = rows.list == nullptr && rows.count == design.count();
  if (is_every_row && design.is_mostly_zeros()) return sparse_gram_matrix(design, context);
  return sum_parts(rows, design.width(), context, [&](const Selection& part) {
    arma::mat gram(design.width(), design.width());
    for_each_block(part, context, [&](const Selection& block) {
      add_outer_products(gram, design.weighted_records(block), block.count);
    });
    return gram;
  });
}

Scatter::Scatter(const Design& design, const arma::mat& gram) : means(Means::of(design, gram(0, 0), gram.row(0))) {
  const Index count = design.term_count();
  terms = arma::symmatu(rectangle(gram, 1, 1, count, count));
  magnitudes = terms.diag();
  const arma::vec sums = means.weight * means.terms;
  terms -= sums * means.terms.t();
  cross = rectangle(gram, 1, 1 + count, count, design.outputs()) - sums * means.targets;
}

}  // namespace foldwise::linear
