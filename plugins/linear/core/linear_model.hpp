// What every model that ends in an Affine shares: prediction, coefficients, saving and loading.
#pragma once

#include "coefficients.hpp"

namespace foldwise::linear {

inline void write_matrix(ByteWriter& state, const arma::mat& matrix) {
  state.write(std::span<const double>(matrix.memptr(), matrix.n_elem));
}

inline arma::mat read_matrix(ByteReader& state, Index rows, Index columns) {
  const std::vector<double> values = state.read_vector<double>();
  ByteReader::require(std::ssize(values) == rows * columns);
  arma::mat matrix(values.data(), rows, columns);
  ByteReader::require(matrix.is_finite());
  return matrix;
}

/// Of functions fitted under squared loss, each with a hat matrix of this trace. Indicators have no likelihood.
inline NamedNumbers regression_facts(const Design& design, const Affine& functions, double trace,
                                     const Context& context, std::span<const double> leverages = {}) {
  // The outputs of more than two classes have a fixed sum.
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, trace * std::max<Index>(design.outputs() - 1, 1)}};
  if (design.rows().class_count() == 0) {
    add_gaussian_facts(facts, design.rows(), trace, functions.residuals(design, context), leverages);
  }
  return facts;
}

class LinearFit : public Fitted {
 public:
  /// Adds the VC dimension to `facts`, and finds the coefficients, if the training set asks for facts.
  LinearFit(Affine functions, Basis basis, const TrainingSet& training, NamedNumbers facts)
      : basis_(std::move(basis)), functions_(std::move(functions)), facts_(std::move(facts)) {
    require_finite(functions_.slopes);
    require_finite(functions_.levels);
    if (!training.outputs.facts) return;
    add_vc_dimension(facts_, basis_.terms(), training.rows.class_count());
    coefficients_ = CoefficientList(functions_, basis_, training).numbers();
  }

  LinearFit(ByteReader state, Index column_count, Index class_count) : basis_(state, column_count) {
    functions_.centre = read_matrix(state, basis_.terms(), 1);
    functions_.slopes = read_matrix(state, basis_.terms(), output_count(class_count));
    functions_.levels = read_matrix(state, 1, output_count(class_count));
    ByteReader::require(state.remaining() == 0);
  }

  void save(ByteWriter& state) const override {
    basis_.save(state);
    write_matrix(state, functions_.centre);
    write_matrix(state, functions_.slopes);
    write_matrix(state, functions_.levels);
  }

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override {
    const Terms terms(features, basis_);
    for_all_blocks(terms.all(), basis_.terms(), context, [&](const Selection& block) {
      publish(functions_.on_block(terms, block).memptr(), block.count, predictions.slice(block.first, block.count));
    });
  }

  [[nodiscard]] NamedNumbers facts() const override { return facts_; }
  [[nodiscard]] NamedNumbers coefficients() const override { return coefficients_; }

 private:
  Basis basis_;
  Affine functions_;
  NamedNumbers facts_;
  NamedNumbers coefficients_;
};

class LinearModel : public Model {
 public:
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<LinearFit>(ByteReader(state.bytes), state.column_count, state.class_count);
  }
};

}  // namespace foldwise::linear
