#include "coefficient_errors.hpp"

#include <cmath>

#include "coefficients.hpp"

namespace foldwise::linear {

NamedNumbers list_standard_errors(const Affine& root, const Basis& basis, const TrainingSet& training) {
  const Index outputs = output_count(training.rows.class_count());
  const Affine zero{root.centre, arma::mat(root.slopes.n_rows, outputs), arma::rowvec(outputs)};
  const NamedNumbers constants = list_coefficients(zero, basis, training);
  NamedNumbers errors = constants;
  for (auto& error : errors) error.second = 0;
  for (Index first = 0; first < root.count(); first += outputs) {
    const NamedNumbers changes = list_coefficients(root.slice(first, outputs), basis, training);
    for (std::size_t index = 0; index < errors.size(); ++index)
      errors[index].second = std::hypot(errors[index].second, changes[index].second - constants[index].second);
  }
  std::erase_if(errors, [](const auto& error) { return error.second == 0 || !std::isfinite(error.second); });
  return errors;
}

}  // namespace foldwise::linear
