#include "hyperplanes.hpp"

#include "../numerics/sparse.hpp"
#include "../numerics/state.hpp"

namespace foldwise::svm {
namespace {

Eigen::VectorXd hyperplane_values(const Hyperplane& function, const Matrix& features) {
  // The offsets and factors of sparse rows are folded in, so that the slopes apply to the values as they are stored.
  Eigen::VectorXd slopes = Eigen::VectorXd::Zero(features.columns);
  double bias = function.bias;
  for (Index term = 0; term < std::ssize(function.columns); ++term) {
    const Index column = function.columns[term];
    slopes[column] = function.weights[term] * features.factor(column);
    bias -= slopes[column] * features.offset(column);
  }
  Eigen::VectorXd values(features.rows);
  for (Index row = 0; row < features.rows; ++row) {
    values[row] = bias + (features.is_sparse() ? numerics::dot(features.entries(row), slopes.data())
                                               : slopes.dot(as_eigen(features.row(row))));
  }
  return values;
}

}  // namespace

RowMajorMatrix Hyperplanes::evaluate(const Matrix& features, const Context& context) const {
  RowMajorMatrix values(features.rows, std::ssize(functions));
  for (Index index = 0; index < std::ssize(functions); ++index) {
    context.throw_if_cancelled();
    values.col(index) = hyperplane_values(functions[index], features);
  }
  if (!values.allFinite()) throw Failure("a row is so far from the training rows that the kernel overflows");
  return values;
}

void Hyperplanes::save(ByteWriter& state) const {
  state.write(tag);
  for (const Hyperplane& function : functions) {
    state.write(function.columns);
    state.write(function.weights);
    state.write(function.bias);
  }
}

Hyperplanes Hyperplanes::read(ByteReader& state, Index columns, Index function_count) {
  ByteReader::require(state.read<std::int32_t>() == tag);
  Hyperplanes loaded;
  while (std::ssize(loaded.functions) < function_count) {
    std::vector<std::int32_t> used = state.read_vector<std::int32_t>();
    for (const Index column : used) ByteReader::require(column >= 0 && column < columns);
    std::vector<double> weights = numerics::read_finite<double>(state, std::ssize(used));
    loaded.functions.push_back({std::move(used), std::move(weights), numerics::read_finite(state)});
  }
  return loaded;
}

}  // namespace foldwise::svm
