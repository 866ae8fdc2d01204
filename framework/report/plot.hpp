// The one plotting module: marks in data coordinates, drawn as inline SVG whose colours come from the page's style.
#pragma once

#include <foldwise/host/result.hpp>
#include <string>
#include <vector>

namespace foldwise {

struct PlotAxis {
  std::string label{};
  bool logarithmic = false;
  double low = undefined;  ///< Fixed ends. By default the axis is fitted to the marks.
  double high = undefined;
  /// If not empty, these label the positions 0, 1, ... in place of numbers, from the left or from the top.
  std::vector<std::string> categories{};
};

/// A series number picks a colour, and from `palette_size` on also a dashed line. The series `neutral` is grey.
inline constexpr int neutral = -1;
inline constexpr int palette_size = 7;

class Plot {
 public:
  Plot(std::string title, PlotAxis x, PlotAxis y);

  /// Points that are undefined, or that a logarithmic axis cannot show, are left out.
  void line(Points points, int series, bool dashed = false);
  void thick_line(Points points, int series);
  void cloud(Points points, int series);
  void dot(double x, double y, int series, bool hollow = false);
  void band(const std::vector<double>& x, const std::vector<double>& low, const std::vector<double>& high, int series);
  /// A rectangle whose opacity is `strength`, from 0 to 1. The texts of all tiles shrink by one factor until they fit,
  /// and are left out if that would make them too small to read.
  void tile(Interval x, Interval y, int series, double strength, std::string text = {});
  /// Dashed reference lines across the whole plot.
  void vertical(double x);
  void horizontal(double y);

  void name_series(int series, std::string name, bool dashed = false);
  void explain(std::string caption) { caption_ = std::move(caption); }

  /// A <figure>, or nothing if there is no mark.
  [[nodiscard]] std::string html() const;

 private:
  enum class Shape { line, dashed_line, thick_line, cloud, dot, ring, band, tile, vertical, horizontal };

  struct Mark {
    Shape shape;
    Points points;
    int series;
    double strength = 1;
    std::string text{};
  };

  struct Key {
    int series;
    std::string name;
    bool dashed;
  };

  class Frame;

  void add(Mark mark);
  [[nodiscard]] static std::string svg_of(const Mark& mark, const Frame& frame, double text_scale);

  std::string title_;
  PlotAxis x_;
  PlotAxis y_;
  std::vector<Mark> marks_;
  std::vector<Key> legend_;
  std::string caption_;
};

/// Escapes text for HTML, and makes control characters printable.
std::string escaped(std::string_view text);

}  // namespace foldwise
