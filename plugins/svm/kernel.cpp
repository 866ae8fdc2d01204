#include "kernel.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "../numerics/columns.hpp"
#include "../numerics/state.hpp"

namespace foldwise::svm {

void Kernel::apply(const numerics::Frame& frame, const float* measures, Index count, float* values) const {
  const Floats factor(static_cast<float>(std::min(gamma / frame.scale / frame.scale, 1e38)));
  if (family == Family::rbf) {
    const Floats rate = -std::numbers::log2e_v<float> * factor;
    for (Index at = 0; at < count; at += numerics::lanes) {
      numerics::store(values + at, numerics::power_of_two(rate * numerics::load(measures + at)));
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

double Kernel::vc_dimension(Index columns) const {
  if (columns == 0) return 1;
  if (family == Family::rbf) return infinity;
  const Index variables = offset > 0 ? columns + 1 : columns;
  double monomials = 1;
  for (Index power = 1; power <= degree; ++power) monomials = monomials * (variables + power - 1) / power;
  return offset > 0 ? monomials : monomials + 1;
}

void Kernel::save(ByteWriter& state) const {
  state.write(static_cast<std::int32_t>(family));
  state.write(gamma);
  state.write(degree);
  state.write(offset);
}

Kernel Kernel::read(ByteReader& state) {
  const Kernel kernel{Family{state.read<std::int32_t>()}, numerics::read_finite(state), state.read<Index>(),
                      numerics::read_finite(state)};
  ByteReader::require(kernel.family >= Family::rbf && kernel.family <= Family::polynomial && kernel.gamma > 0);
  ByteReader::require(kernel.degree >= 1 && kernel.degree <= highest_degree);
  return kernel;
}

numerics::Frame frame_for(Family family, const Matrix& features) {
  auto frame = numerics::Frame::around(
      family == Family::polynomial ? Eigen::VectorXd::Zero(features.columns).eval() : numerics::column_means(features),
      features);
  if (!frame.is_moderate()) throw Failure("the features are too large or too small for a kernel; use --scale standard");
  return frame;
}

void require_in_range(const Kernel& kernel, const numerics::Frame& frame, const FloatMatrix& points) {
  if (kernel.family == Family::rbf) return;
  const double squared_radius = points.rowwise().squaredNorm().maxCoeff() / frame.scale / frame.scale;
  if (std::pow(kernel.gamma * squared_radius + kernel.offset, kernel.degree) > 1e30) {
    throw Failure("the kernel's values overflow; use --scale standard, or lower gamma or degree");
  }
}

}  // namespace foldwise::svm
