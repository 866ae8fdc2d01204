#pragma once

#include <foldwise/bytes.hpp>
#include <tuple>

#include "../numerics/frame.hpp"
#include "../numerics/tiles.hpp"

namespace foldwise::svm {

using numerics::FloatMatrix;
using numerics::Floats;
using numerics::padded;
using numerics::panel_width;

enum class Family : std::int32_t { rbf, linear, polynomial };

/// exp(-gamma |x - u|^2) for rbf, and otherwise (gamma <x, u> + offset)^degree. With the default values, the latter is
/// the linear kernel.
struct Kernel {
  static constexpr Index highest_degree = 100;

  Family family = Family::rbf;
  double gamma = 1;
  Index degree = 1;
  double offset = 0;

  bool operator==(const Kernel&) const = default;
  /// A key that sorts equal kernels next to each other. The largest gamma comes first; it has the most support vectors.
  [[nodiscard]] auto sort_key() const { return std::tuple(family, -gamma, degree, offset); }

  /// Turns the output of `measure`, for points in `frame`, into kernel values. `values` may be the same array as
  /// `measures`. `count` must be a multiple of the vector width.
  void apply(const numerics::Frame& frame, const float* measures, Index count, float* values) const;

  /// The VC dimension of the classifiers sign(expansion + bias): the dimension of the kernel's feature space, not
  /// counting a constant feature, plus 1 for the bias.
  [[nodiscard]] double vc_dimension(Index columns) const;

  void save(ByteWriter& state) const;
  static Kernel read(ByteReader& state);
};

/// Computes the quantity that every kernel of a family is a function of: squared distances for rbf, else inner
/// products. Distances are summed from differences, which keeps their relative precision; |x|^2 + |u|^2 - 2 <x, u>
/// would not.
template <class Sink>
void measure(Family family, numerics::Left left, numerics::Right right, Index columns, Sink sink) {
  if (family == Family::rbf) {
    numerics::multiply<numerics::SquaredDifference>(left, right, columns, sink);
  } else {
    numerics::multiply(left, right, columns, sink);
  }
}

/// The coordinates in which points are stored. The origin is the mean of the rows, except for polynomial kernels: they
/// are the only ones whose fit changes when the origin moves.
numerics::Frame frame_for(Family family, const Matrix& features);

/// Throws unless single precision holds every value of the kernel between the points.
void require_in_range(const Kernel& kernel, const numerics::Frame& frame, const FloatMatrix& points);

}  // namespace foldwise::svm
