#include "affine.hpp"

#include <algorithm>

#include "algebra.hpp"
#include "decision.hpp"
#include "sparse_kernels.hpp"

namespace foldwise::linear {
namespace {

arma::mat on_sparse_rows(const Affine& functions, const Matrix& features, const Context& context) {
  if (static_cast<Index>(functions.centre.n_elem) != features.columns) throw Failure("this model needs dense rows");
  arma::vec offsets(features.columns);
  arma::vec factors(features.columns);
  for (Index column = 0; column < features.columns; ++column) {
    offsets[column] = features.offset(column);
    factors[column] = features.factor(column);
  }
  const InterleavedFunctions restated(functions.levels - functions.centre.t() * functions.slopes,
                                      functions.slopes.memptr(), features.columns, factors, offsets);
  arma::mat values(features.rows, functions.count(), arma::fill::none);
  for_each_block({features.rows}, context, [&](const Selection& block) { restated.project(features, block, values); });
  return values;
}

}  // namespace

Affine Affine::none(const Design& design) { return {design.term_centre(), arma::mat(design.term_count(), 0), {}}; }

void Affine::append(const Affine& others) {
  slopes = arma::join_rows(slopes, others.slopes);
  levels = arma::join_rows(levels, others.levels);
}

Affine Affine::slice(Index first, Index taken) const {
  return {centre, rectangle(slopes, 0, first, slopes.n_rows, taken), rectangle(levels, 0, first, 1, taken)};
}

arma::mat Affine::on_block(const Terms& terms, const Selection& block) const {
  arma::mat values = terms.centred(block, centre).t() * slopes;
  for (Index function = 0; function < count(); ++function) values.col(function) += levels[function];
  return values;
}

arma::mat Affine::on(const Terms& terms, const Selection& rows, const Context& context) const {
  if (terms.features.is_sparse()) return on_sparse_rows(*this, terms.features.slice(rows.first, rows.count), context);
  if (rows.count <= block_rows) return on_block(terms, rows);
  arma::mat values(rows.count, count(), arma::fill::none);
  for_all_blocks(rows, centre.n_elem, context, [&](const Selection& block) {
    values.submat(block.first - rows.first, 0, arma::size(block.count, count())) = on_block(terms, block);
  });
  return values;
}

arma::vec Affine::residuals(const Design& design, const Context& context) const {
  return as_armadillo(design.rows().targets) - on(design.terms(), design.all(), context);
}

Means Means::of(const Design& design, double weight, const arma::rowvec& sums) {
  const arma::rowvec means = sums / sums[0];
  return {weight, rectangle(means, 0, 1, 1, design.term_count()).t(), means.tail(design.outputs())};
}

Affine Means::through(const Design& design, arma::mat slopes) const {
  const arma::rowvec own_levels = design.target_centre() + targets;
  arma::rowvec levels = arma::repmat(own_levels, 1, slopes.n_cols / targets.n_elem) - terms.t() * slopes;
  return {design.term_centre(), std::move(slopes), std::move(levels)};
}

void Cells::put(const Affine& functions, const Terms& terms, const Selection& rows, const Context& context) const {
  if (!functions.slopes.is_finite() || !functions.levels.is_finite()) return;
  constexpr Index most_values = Index{1} << 22;
  const Index classes = training.rows.class_count();
  const Index outputs = output_count(classes);
  const Index at_once = std::max<Index>(most_values / (rows.count * outputs + 1), 1);
  PredictionStore store = PredictionStore::with_room(rows.count, classes, training.outputs);
  for (Index first = 0; first < std::ssize(settings); first += at_once) {
    const Index count = std::min(at_once, std::ssize(settings) - first);
    const arma::mat values = functions.slice(first * outputs, count * outputs).on(terms, rows, context);
    for (Index index = 0; index < count; ++index) {
      publish(values.colptr(index * outputs), rows.count, store.buffers());
      sink(settings[first + index], split, store.view());
    }
  }
}

}  // namespace foldwise::linear
