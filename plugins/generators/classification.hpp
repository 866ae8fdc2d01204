// Two classes in the plane.
#pragma once

#include <array>
#include <foldwise/generator.hpp>

namespace foldwise::generators {

using Point = std::array<double, 2>;
/// The centres of each class. Both classes have the same number of them.
using Centres = std::array<std::vector<Point>, 2>;

/// A row is a random centre of its class plus round Gaussian noise.
class Blobs : public Generator {
 public:
  [[nodiscard]] Shape shape() const final { return {.column_count = 2, .class_count = 2}; }
  void draw(std::span<double> features, std::span<double> targets, const Context& context) const final;
  void truth(const Matrix& features, std::span<double> probabilities, const Context& context) const final;

 protected:
  Blobs(Centres centres, double variance, double share = 0.5);

 private:
  [[nodiscard]] double log_density(Index label, std::span<const double> at) const;

  Centres centres_;
  double variance_;
  double share_;  ///< Of class 1.
};

/// `gaussians`: two Gaussian classes; the best boundary is a line.
class Gaussians final : public Blobs {
 public:
  static Description describe();
  explicit Gaussians(const Setting& setting);
};

/// `mixture`: two classes of ten tight clusters each; the best boundary is curved.
class Mixture final : public Blobs {
 public:
  static Description describe();
  explicit Mixture(const Setting& setting);
};

}  // namespace foldwise::generators
