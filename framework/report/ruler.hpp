#pragma once

#include "report/plot.hpp"

namespace foldwise {

/// An axis that has been fitted to its values.
class Ruler {
 public:
  struct Tick {
    double share;  ///< Its position along the axis, from 0 to 1.
    std::string label;
  };

  Ruler(const PlotAxis& axis, const std::vector<double>& values);

  /// From 0 at the low end to 1 at the high one.
  [[nodiscard]] double share(double value) const;
  /// Round numbers, or the categories.
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  [[nodiscard]] double widest_label() const;

 private:
  void add_even_ticks(double low, double high);
  void add_logarithmic_ticks();

  bool logarithmic_;
  double low_ = infinity;  ///< On a logarithmic axis, both ends are base-10 logarithms.
  double high_ = -infinity;
  std::vector<Tick> ticks_;
};

/// A generous guess at the width of a label in the page's font, in units of the drawing.
double label_width(std::string_view text);

/// Printable, and cut so that it fits that width.
std::string fitted_label(std::string_view text, double width);

}  // namespace foldwise
