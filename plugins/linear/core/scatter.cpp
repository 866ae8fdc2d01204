#include "scatter.hpp"

#include "algebra.hpp"

namespace foldwise::linear {

arma::mat gram_matrix(const Design& design, const Selection& rows, const Context& context) {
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
