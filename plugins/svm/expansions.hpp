#pragma once

#include <foldwise/context.hpp>

#include "kernel.hpp"

namespace foldwise::svm {

/// f(x) = sum of coefficients[i] * kernel(point support[i], x) + bias
struct Expansion {
  Kernel kernel{};
  Indices support{};
  std::vector<double> coefficients{};
  double bias = 0;
};

/// Expansions over one set of points, with kernels of one family.
struct Expansions {
  numerics::Frame frame{};
  FloatMatrix points{};
  std::vector<Expansion> functions{};

  /// With no function yet.
  static Expansions over(const Matrix& features, Family family) {
    numerics::Frame frame = frame_for(family, features);
    FloatMatrix points = frame.points(features);
    return {std::move(frame), std::move(points)};
  }

  void drop_unused_points() {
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

  /// A row for each row of `features`, and a column for each function. Each distance is measured once, and functions
  /// with equal kernels share its values.
  [[nodiscard]] RowMajorMatrix evaluate(const Matrix& features, const Context& context) const {
    constexpr Index block_size = 4 * width;
    RowMajorMatrix values(features.rows, std::ssize(functions));
    Indices order = first_indices(std::ssize(functions));
    std::sort(order.begin(), order.end(),
              [&](Index a, Index b) { return functions[a].kernel.sort_key() < functions[b].kernel.sort_key(); });
    context.parallel_for(numerics::pieces(features.rows, block_size), [&](Index block) {
      FloatMatrix measures(points.rows(), width);
      FloatMatrix kernels(points.rows(), width);
      const Index end = std::min((block + 1) * block_size, features.rows);
      for (Index first = block * block_size; first < end; first += width) {
        context.throw_if_cancelled();
        const Index count = std::min(width, end - first);
        const numerics::Panels panel(frame.points(features.slice(first, count)));
        measure(functions[0].kernel.family, numerics::Left::rows_of(points, 0, points.rows()), panel.slice(0, count),
                points.cols(), numerics::into(measures));
        const Kernel* applied = nullptr;
        for (const Index index : order) {
          if (applied == nullptr || *applied != functions[index].kernel) {
            applied = &functions[index].kernel;
            applied->apply(frame, measures.data(), measures.size(), kernels.data());
          }
          const std::array sums = combine(functions[index], kernels);
          for (Index row = 0; row < count; ++row) values(first + row, index) = sums[row];
        }
      }
    });
    if (!values.allFinite()) throw Failure("a row is so far from the training rows that the kernel overflows");
    return values;
  }

  void save(ByteWriter& state) const {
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

  /// Of functions that have one kernel and use every point.
  static Expansions read(ByteReader& state, Index columns, Index function_count) {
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

 private:
  static constexpr Index width = numerics::panel_width;

  static std::array<double, width> combine(const Expansion& function, const FloatMatrix& kernels) {
    std::array<double, width> sums{};
    for (Index term = 0; term < std::ssize(function.support); ++term) {
      const float* values = kernels.data() + function.support[term] * width;
#pragma GCC unroll 1
      for (Index row = 0; row < width; ++row) sums[row] += function.coefficients[term] * values[row];
    }
    for (double& sum : sums) sum += function.bias;
    return sums;
  }
};

}  // namespace foldwise::svm
