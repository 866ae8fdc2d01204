#pragma once

#include <foldwise/description.hpp>
#include <numbers>
#include <tuple>

#include "../numerics/columns.hpp"
#include "../numerics/frame.hpp"
#include "../numerics/state.hpp"
#include "../numerics/tiles.hpp"

namespace foldwise::svm {

using numerics::FloatMatrix;
using numerics::Floats;
using numerics::padded;

enum class Family : std::int32_t { rbf, linear, polynomial };

/// exp(-gamma |x - u|^2), or (gamma <x, u> + offset)^degree, of which the defaults make the linear kernel.
struct Kernel {
  static constexpr Index highest_degree = 100;

  Family family = Family::rbf;
  double gamma = 1;
  Index degree = 1;
  double offset = 0;

  bool operator==(const Kernel&) const = default;
  /// Sorts equal kernels together, the narrowest, which has the most support vectors, first.
  [[nodiscard]] auto sort_key() const { return std::tuple(family, -gamma, degree, offset); }

  /// Turns what `measure` gives for points of `frame` into kernel values, in place if the caller likes. `count` is a
  /// multiple of the vector width.
  void apply(const numerics::Frame& frame, const float* measures, Index count, float* values) const {
    const Floats factor(static_cast<float>(std::min(gamma / frame.scale / frame.scale, 1e38)));
    if (family == Family::rbf) {
      const Floats rate = -std::numbers::log2e_v<float> * factor;
      for (Index at = 0; at < count; at += numerics::lanes) {
        numerics::store(values + at, power_of_two(rate * numerics::load(measures + at)));
      }
      return;
    }
    const Floats shift(static_cast<float>(offset));
    const Index multiplications = degree - 1;
    for (Index at = 0; at < count; at += numerics::lanes) {
      const Floats base = xsimd::fma(factor, numerics::load(measures + at), shift);
      Floats power = base;
      for (Index done = 0; done < multiplications; ++done) power *= base;
      numerics::store(values + at, power);
    }
  }

  /// Of the signs of its expansions with a bias: one more than the dimension of the feature space without its constant.
  [[nodiscard]] double vc_dimension(Index columns) const {
    if (columns == 0) return 1;
    if (family == Family::rbf) return infinity;
    const Index variables = offset > 0 ? columns + 1 : columns;
    double monomials = 1;
    for (Index power = 1; power <= degree; ++power) monomials = monomials * (variables + power - 1) / power;
    return offset > 0 ? monomials : monomials + 1;
  }

  void save(ByteWriter& state) const {
    state.write(static_cast<std::int32_t>(family));
    state.write(gamma);
    state.write(degree);
    state.write(offset);
  }

  static Kernel read(ByteReader& state) {
    const Kernel kernel{Family{state.read<std::int32_t>()}, numerics::read_finite(state), state.read<Index>(),
                        numerics::read_finite(state)};
    ByteReader::require(kernel.family >= Family::rbf && kernel.family <= Family::polynomial && kernel.gamma > 0);
    ByteReader::require(kernel.degree >= 1 && kernel.degree <= highest_degree);
    return kernel;
  }

 private:
  /// 2^x for x <= 0, within 3e-7 of its value, and held at 2^-60 so that nothing made from it is subnormal. Having no
  /// special cases, it takes a third of the time of xsimd::exp.
  static Floats power_of_two(Floats x) {
    using Integers = xsimd::batch<std::int32_t>;
    constexpr std::array taylor{1.5403530e-4F, 1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F,
                                0.24022651F,   0.69314718F,   1.0F};
    const Floats rounder(0x1.8p23F);  // Adding it leaves the nearest integer in the lowest bits.
    x = xsimd::max(x, Floats(-60.0F));
    const Floats rounded = x + rounder;
    const Floats fraction = x - (rounded - rounder);
    Floats power(taylor[0]);
    for (std::size_t term = 1; term < taylor.size(); ++term) power = xsimd::fma(power, fraction, Floats(taylor[term]));
    return xsimd::bitwise_cast<Floats>(xsimd::bitwise_cast<Integers>(power) +
                                       (xsimd::bitwise_cast<Integers>(rounded) << 23));
  }
};

/// What every kernel of a family is a function of: squared distances, or inner products. Distances are summed from
/// differences, which unlike |x|^2 + |u|^2 - 2 <x, u> keeps their relative precision.
template <class Sink>
void measure(Family family, numerics::Left left, numerics::Right right, Index columns, Sink sink) {
  if (family == Family::rbf) {
    numerics::multiply<numerics::SquaredDifference>(left, right, columns, sink);
  } else {
    numerics::multiply(left, right, columns, sink);
  }
}

/// Centred, except for polynomials, whose fits alone depend on the origin.
inline numerics::Frame frame_for(Family family, const Matrix& features) {
  auto frame = numerics::Frame::around(
      family == Family::polynomial ? Eigen::VectorXd::Zero(features.columns).eval() : numerics::column_means(features),
      features);
  if (!frame.is_moderate()) throw Failure("the features are too large or too small for a kernel; use --scale standard");
  return frame;
}

/// Throws unless single precision holds every value of the kernel between the points.
inline void require_in_range(const Kernel& kernel, const numerics::Frame& frame, const FloatMatrix& points) {
  if (kernel.family == Family::rbf) return;
  const double squared_radius = points.rowwise().squaredNorm().maxCoeff() / frame.scale / frame.scale;
  if (std::pow(kernel.gamma * squared_radius + kernel.offset, kernel.degree) > 1e30) {
    throw Failure("the kernel's values overflow; use --scale standard, or lower gamma or degree");
  }
}

}  // namespace foldwise::svm
