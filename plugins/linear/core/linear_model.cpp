#include "linear_model.hpp"

#include <algorithm>

#include "algebra.hpp"
#include "coefficients.hpp"
#include "decision.hpp"
#include "facts.hpp"

namespace foldwise::linear {

void write_matrix(ByteWriter& state, const arma::mat& matrix) {
  state.write(std::span<const double>(matrix.memptr(), matrix.n_elem));
}

arma::mat read_matrix(ByteReader& state, Index rows, Index columns) {
  const std::vector<double> values = state.read_vector<double>();
  ByteReader::require(std::ssize(values) == rows * columns);
  arma::mat matrix(values.data(), rows, columns);
  ByteReader::require(matrix.is_finite());
  return matrix;
}

NamedNumbers regression_facts(const Design& design, const Affine& functions, double trace, const Context& context,
                              std::span<const double> leverages) {
  // With more than two classes the outputs have a fixed sum, so one of them is not free.
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, trace * std::max<Index>(design.outputs() - 1, 1)}};
  if (design.rows().class_count() == 0) {
    add_gaussian_facts(facts, design.rows(), trace, functions.residuals(design, context), leverages);
  }
  return facts;
}

LinearFit::LinearFit(Affine functions, Basis basis, const TrainingSet& training, NamedNumbers facts,
                     StandardErrors errors)
    : basis_(std::move(basis)), functions_(std::move(functions)), facts_(std::move(facts)), errors_(std::move(errors)) {
  require_finite(functions_.slopes);
  require_finite(functions_.levels);
  if (!training.outputs.facts) return;
  add_vc_dimension(facts_, basis_.terms(), training.rows.class_count());
  coefficients_ = list_coefficients(functions_, basis_, training);
}

LinearFit::LinearFit(ByteReader state, Index column_count, Index class_count) : basis_(state, column_count) {
  functions_.centre = read_matrix(state, basis_.terms(), 1);
  functions_.slopes = read_matrix(state, basis_.terms(), output_count(class_count));
  functions_.levels = read_matrix(state, 1, output_count(class_count));
  ByteReader::require(state.remaining() == 0);
}

void LinearFit::save(ByteWriter& state) const {
  basis_.save(state);
  write_matrix(state, functions_.centre);
  write_matrix(state, functions_.slopes);
  write_matrix(state, functions_.levels);
}

void LinearFit::predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) {
  const Terms terms(features, basis_);
  if (terms.features.is_sparse())
    return publish(functions_.on(terms, terms.all(), context).memptr(), features.rows, predictions);
  for_all_blocks(terms.all(), basis_.terms(), context, [&](const Selection& block) {
    publish(functions_.on_block(terms, block).memptr(), block.count, predictions.slice(block.first, block.count));
  });
}

std::unique_ptr<Fitted> LinearModel::load(const SavedState& state, const Context& /*context*/) const {
  return std::make_unique<LinearFit>(ByteReader(state.bytes), state.column_count, state.class_count);
}

}  // namespace foldwise::linear
