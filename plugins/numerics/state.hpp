// Arrays of finite numbers in a saved state.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/bytes.hpp>
#include <foldwise/eigen.hpp>

namespace foldwise::numerics {

/// Writes the coefficients of a dense Eigen matrix or vector, without its shape.
template <class Dense>
void write_entries(ByteWriter& state, const Dense& dense) {
  state.write(std::span(dense.data(), static_cast<std::size_t>(dense.size())));
}

inline double read_finite(ByteReader& state) {
  const auto value = state.read<double>();
  ByteReader::require(std::isfinite(value));
  return value;
}

/// Requires exactly rows * columns values, and checks that without overflow.
template <class Scalar>
std::vector<Scalar> read_finite(ByteReader& state, Index rows, Index columns = 1) {
  std::vector<Scalar> values = state.read_vector<Scalar>();
  const Index count = std::ssize(values);
  ByteReader::require(rows >= 0 && (columns == 0 ? count == 0 : count % columns == 0 && count / columns == rows));
  ByteReader::require(std::all_of(values.begin(), values.end(), [](Scalar value) { return std::isfinite(value); }));
  return values;
}

template <class Dense>
Dense read_entries(ByteReader& state, Index rows, Index columns = 1) {
  const auto values = read_finite<typename Dense::Scalar>(state, rows, columns);
  return Eigen::Map<const Dense>(values.data(), rows, columns);
}

}  // namespace foldwise::numerics
