#include "expansions.hpp"

#include <algorithm>
#include <array>

#include "../numerics/state.hpp"

namespace foldwise::svm {
namespace {

/// A function's values on one panel of rows. `kernels` has a row for each point, with its kernel values on that
/// panel.
std::array<double, panel_width> weighted_kernel_sums(const Expansion& function, const FloatMatrix& kernels) {
  std::array<double, panel_width> sums{};
  for (Index term = 0; term < std::ssize(function.support); ++term) {
    const float* values = kernels.data() + function.support[term] * panel_width;
#pragma GCC unroll 1
    for (Index row = 0; row < panel_width; ++row) sums[row] += function.coefficients[term] * values[row];
  }
  for (double& sum : sums) sum += function.bias;
  return sums;
}

/// `rows` themselves if they are dense, or else a view of `copy`, into which they are written.
Matrix dense_rows(const Matrix& rows, RowMajorMatrix& copy) {
  if (!rows.is_sparse()) return rows;
  copy.resize(rows.rows, rows.columns);
  for (Index row = 0; row < rows.rows; ++row) rows.copy_row(row, copy.data() + row * rows.columns);
  return as_matrix(copy);
}

}  // namespace

Expansions Expansions::over(const Matrix& features, Family family) {
  numerics::Frame frame = frame_for(family, features);
  FloatMatrix points = frame.points(features);
  return {std::move(frame), std::move(points)};
}

void Expansions::drop_unused_points() {
  constexpr Index unused = -1;
  Indices new_index(points.rows(), unused);
  Indices kept;
  for (Expansion& function : functions) {
    for (Index& point : function.support) {
      if (new_index[point] == unused) {
        new_index[point] = std::ssize(kept);
        kept.push_back(point);
      }
      point = new_index[point];
    }
  }
  points = points(kept, Eigen::all).eval();
}

RowMajorMatrix Expansions::evaluate(const Matrix& features, const Context& context) const {
  constexpr Index block_size = 4 * panel_width;
  RowMajorMatrix values(features.rows, std::ssize(functions));
  Indices order = first_indices(std::ssize(functions));
  std::sort(order.begin(), order.end(),
            [&](Index a, Index b) { return functions[a].kernel.sort_key() < functions[b].kernel.sort_key(); });
  context.parallel_for(numerics::pieces(features.rows, block_size), [&](Index block) {
    FloatMatrix measures(points.rows(), panel_width);
    FloatMatrix kernels(points.rows(), panel_width);
    RowMajorMatrix copy;
    const Index end = std::min((block + 1) * block_size, features.rows);
    for (Index first = block * block_size; first < end; first += panel_width) {
      context.throw_if_cancelled();
      const Index count = std::min(panel_width, end - first);
      const numerics::Panels panel(frame.points(dense_rows(features.slice(first, count), copy)));
      measure(functions[0].kernel.family, numerics::Left::rows_of(points, 0, points.rows()), panel.slice(0, count),
              points.cols(), numerics::into(measures));
      const Kernel* applied = nullptr;
      for (const Index index : order) {
        if (applied == nullptr || *applied != functions[index].kernel) {
          applied = &functions[index].kernel;
          applied->apply(frame, measures.data(), measures.size(), kernels.data());
        }
        const std::array sums = weighted_kernel_sums(functions[index], kernels);
        for (Index row = 0; row < count; ++row) values(first + row, index) = sums[row];
      }
    }
  });
  if (!values.allFinite()) throw Failure("a row is so far from the training rows that the kernel overflows");
  return values;
}

void Expansions::save(ByteWriter& state) const {
  functions[0].kernel.save(state);
  numerics::write_entries(state, frame.origin);
  state.write(frame.scale);
  state.write<Index>(points.rows());
  numerics::write_entries(state, points);
  for (const Expansion& function : functions) {
    state.write(function.support);
    state.write(function.coefficients);
    state.write(function.bias);
  }
}

Expansions Expansions::read(ByteReader& state, Index columns, Index function_count) {
  const Kernel kernel = Kernel::read(state);
  Expansions loaded{{numerics::read_entries<Eigen::VectorXd>(state, columns), numerics::read_finite(state)}};
  const auto point_count = state.read<Index>();
  ByteReader::require(loaded.frame.is_moderate() && point_count <= state.remaining());
  loaded.points = numerics::read_entries<FloatMatrix>(state, point_count, columns);
  while (std::ssize(loaded.functions) < function_count) {
    Indices support = state.read_vector<Index>();
    for (const Index point : support) ByteReader::require(point >= 0 && point < point_count);
    std::vector<double> coefficients = numerics::read_finite<double>(state, std::ssize(support));
    loaded.functions.push_back({kernel, std::move(support), std::move(coefficients), numerics::read_finite(state)});
  }
  return loaded;
}

}  // namespace foldwise::svm
