#pragma once

#include "report/plot.hpp"

namespace foldwise {

/// An axis that has been fitted to its values.
class Ruler {
 public:
  struct Tick {
    double share;  ///< Of the way along the axis.
    std::string label;
  };

  Ruler(const PlotAxis& axis, const std::vector<double>& values);

  /// From 0 at the low end to 1 at the high one.
  [[nodiscard]] double share(double value) const;
  /// Round numbers, or the categories.
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  /// In characters.
  [[nodiscard]] Index widest_label() const;

 private:
  void add_even_ticks(double low, double high);
  void add_logarithmic_ticks();

  bool logarithmic_;
  double low_ = infinity;  ///< Both are logarithms on such an axis.
  double high_ = -infinity;
  std::vector<Tick> ticks_;
};

}  // namespace foldwise
