// What every model that ends in an Affine shares: prediction, coefficients, saving and loading.
#pragma once

#include "affine.hpp"
#include "coefficient_errors.hpp"

namespace foldwise::linear {

void write_matrix(ByteWriter& state, const arma::mat& matrix);

/// Throws unless the state holds exactly rows * columns finite numbers next.
arma::mat read_matrix(ByteReader& state, Index rows, Index columns);

/// The facts of functions that were fitted under squared loss, each with a hat matrix of this trace. A fit to class
/// indicators has no likelihood, so it reports only its effective number of parameters.
NamedNumbers regression_facts(const Design& design, const Affine& functions, double trace, const Context& context,
                              std::span<const double> leverages = {});

/// A fitted model whose outputs are affine functions of the terms of a Basis.
class LinearFit : public Fitted {
 public:
  /// Adds the VC dimension to `facts`, and finds the coefficients, if the training set asks for facts.
  LinearFit(Affine functions, Basis basis, const TrainingSet& training, NamedNumbers facts, StandardErrors errors = {});

  LinearFit(ByteReader state, Index column_count, Index class_count);
  void save(ByteWriter& state) const override;
  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override { return facts_; }
  [[nodiscard]] NamedNumbers coefficients() const override { return coefficients_; }
  [[nodiscard]] const StandardErrors& standard_errors() const { return errors_; }

 private:
  Basis basis_;
  Affine functions_;
  NamedNumbers facts_;
  NamedNumbers coefficients_;
  StandardErrors errors_;
};

/// The base of the models whose `fit` returns a LinearFit.
class LinearModel : public Model {
 public:
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;
};

}  // namespace foldwise::linear
