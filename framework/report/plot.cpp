#include "report/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "report/ruler.hpp"
#include "text/terminal.hpp"

namespace foldwise {
namespace {

constexpr double figure_width = 420;
constexpr double line_height = 16;
constexpr std::string_view upright = R"svg( transform="rotate(-90)")svg";

std::string series_class(int series, bool dashed = false) {
  return fmt::format("{}{}", series < 0 ? "n" : "s" + std::to_string(series % palette_size),
                     dashed || series >= palette_size ? " dash" : "");
}

std::string text_at(double x, double y, std::string_view anchor, std::string_view text, std::string_view more = {}) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)", x, y, anchor, more, escaped(text));
}

}  // namespace

/// Where the data go on the drawing, and the axes around them.
class Plot::Frame {
 public:
  explicit Frame(const Plot& plot)
      : plot_(plot),
        x_(plot.x_, coordinates(&Points::x, Shape::horizontal)),
        y_(plot.y_, coordinates(&Points::y, Shape::vertical)),
        left(y_.widest_label() + (plot.y_.label.empty() ? 12 : 30)),
        bottom(top +
               (plot.y_.categories.empty() ? 240 : row_height() * static_cast<double>(plot.y_.categories.size()))) {}

  [[nodiscard]] double x(double value) const {
    return std::lerp(left, right, std::clamp(x_.share(value), -10.0, 10.0));
  }
  [[nodiscard]] double y(double value) const { return y_at(std::clamp(y_.share(value), -10.0, 10.0)); }

  /// The height of the whole drawing, with its axes.
  [[nodiscard]] double height() const { return bottom + 44 + (labels_stand() ? standing_room() - 12 : 0); }

  /// From 0 to 1: the share of the usual size at which every tile holds its text.
  [[nodiscard]] double tile_text_scale() const {
    double scale = 1;
    for (const Mark& mark : plot_.marks_) {
      if (mark.text.empty()) continue;
      scale = std::min({scale, std::abs(x(mark.points.x[1]) - x(mark.points.x[0])) / (label_width(mark.text) + 6),
                        std::abs(y(mark.points.y[1]) - y(mark.points.y[0])) / line_height});
    }
    return scale;
  }

  [[nodiscard]] std::string axes() const {
    std::string svg;
    const std::size_t x_stride = stride(x_, right - left, labels_stand() ? line_height : x_.widest_label() + 4);
    for (std::size_t tick = 0; tick < x_.ticks().size(); tick += x_stride) {
      const double at = std::lerp(left, right, x_.ticks()[tick].share);
      const std::string& label = x_.ticks()[tick].label;
      if (plot_.x_.categories.empty())
        svg += fmt::format(R"(<path class="grid" d="M{:.1f} {}V{:.1f}"/>)", at, top, bottom);
      if (labels_stand()) {
        svg += text_at(-bottom - 5, at + 4, "end", fitted_label(label, standing_room()), upright);
      } else if (label_width(label) / 2 <= std::min(at, figure_width - at)) {
        svg += text_at(at, bottom + 17, "middle", label);
      }
    }
    for (std::size_t tick = 0; tick < y_.ticks().size(); tick += stride(y_, bottom - top, line_height)) {
      const double at = y_at(y_.ticks()[tick].share);
      if (plot_.y_.categories.empty())
        svg += fmt::format(R"(<path class="grid" d="M{:.1f} {:.1f}H{}"/>)", left, at, right);
      svg += text_at(left - 6, at + 4, "end", y_.ticks()[tick].label);
    }
    svg += text_at((left + right) / 2, height() - 7, "middle",
                   fitted_label(plot_.x_.label, 2 * figure_width - left - right));
    if (!plot_.y_.label.empty()) {
      svg += text_at(-(top + bottom) / 2, 14, "middle", fitted_label(plot_.y_.label, top + bottom), upright);
    }
    return svg;
  }

 private:
  /// The least n for which every nth label has `needed` room on an axis of that `length`.
  static std::size_t stride(const Ruler& ruler, double length, double needed) {
    const std::vector<Ruler::Tick>& ticks = ruler.ticks();
    double closest = 1;
    for (std::size_t tick = 1; tick < ticks.size(); ++tick)
      closest = std::min(closest, ticks[tick].share - ticks[tick - 1].share);
    return static_cast<std::size_t>(std::ceil(needed / (closest * length)));
  }

  /// Whether the x labels are turned upright. A missing category cannot be inferred from its neighbours as a number
  /// can, so categories are turned before any is left out.
  [[nodiscard]] bool labels_stand() const {
    return !plot_.x_.categories.empty() && stride(x_, right - left, x_.widest_label() + 4) > 1;
  }
  [[nodiscard]] double standing_room() const { return std::clamp(x_.widest_label(), 12.0, 110.0); }

  [[nodiscard]] double row_height() const {
    const auto rows = static_cast<double>(plot_.y_.categories.size());
    return plot_.x_.categories.empty() ? std::clamp(240 / rows, 18.0, 40.0) : 240 / rows;
  }

  [[nodiscard]] double y_at(double share) const {
    return plot_.y_.categories.empty() ? std::lerp(bottom, top, share) : std::lerp(top, bottom, share);
  }

  [[nodiscard]] std::vector<double> coordinates(std::vector<double> Points::*member, Shape without) const {
    std::vector<double> all;
    for (const Mark& mark : plot_.marks_) {
      if (mark.shape != without) all.insert(all.end(), (mark.points.*member).begin(), (mark.points.*member).end());
    }
    return all;
  }

  const Plot& plot_;
  Ruler x_;
  Ruler y_;

 public:
  static constexpr double top = 10;
  static constexpr double right = figure_width - 26;
  double left;
  double bottom;
};

Plot::Plot(std::string title, PlotAxis x, PlotAxis y) : title_(std::move(title)), x_(std::move(x)), y_(std::move(y)) {}

void Plot::add(Mark mark) {
  const auto shows = [](const PlotAxis& axis, double value) {
    return std::abs(value) < 1e300 && (!axis.logarithmic || value > 0);
  };
  Points kept;
  for (std::size_t point = 0; point < mark.points.x.size(); ++point) {
    if (!shows(x_, mark.points.x[point]) || !shows(y_, mark.points.y[point])) continue;
    kept.x.push_back(mark.points.x[point]);
    kept.y.push_back(mark.points.y[point]);
  }
  if (kept.x.empty() || (mark.shape == Shape::tile && kept.x.size() < 2)) return;
  mark.points = std::move(kept);
  marks_.push_back(std::move(mark));
}

void Plot::line(Points points, int series, bool dashed) {
  add({dashed ? Shape::dashed_line : Shape::line, std::move(points), series});
}
void Plot::thick_line(Points points, int series) { add({Shape::thick_line, std::move(points), series}); }
void Plot::cloud(Points points, int series) { add({Shape::cloud, std::move(points), series}); }
void Plot::dot(double x, double y, int series, bool hollow) {
  add({hollow ? Shape::ring : Shape::dot, {{x}, {y}}, series});
}
void Plot::vertical(double x) { add({Shape::vertical, {{x}, {1}}, neutral}); }
void Plot::horizontal(double y) { add({Shape::horizontal, {{1}, {y}}, neutral}); }
void Plot::name_series(int series, std::string name, bool dashed) {
  legend_.push_back({series, std::move(name), dashed});
}

void Plot::tile(Interval x, Interval y, int series, double strength, std::string text) {
  add({Shape::tile, {{x.low, x.high}, {y.low, y.high}}, series, strength, std::move(text)});
}

void Plot::band(const std::vector<double>& x, const std::vector<double>& low, const std::vector<double>& high,
                int series) {
  Points outline{x, low};
  outline.x.insert(outline.x.end(), x.rbegin(), x.rend());
  outline.y.insert(outline.y.end(), high.rbegin(), high.rend());
  add({Shape::band, std::move(outline), series});
}

std::string Plot::svg_of(const Mark& mark, const Frame& frame, double text_scale) {
  const double x = frame.x(mark.points.x[0]);
  const double y = frame.y(mark.points.y[0]);
  const std::string series = series_class(mark.series, mark.shape == Shape::dashed_line);
  const auto path = [&](std::string_view kind, const std::string& steps) {
    return fmt::format(R"(<path class="{} {}" d="{}"/>)", kind, series, steps);
  };
  if (mark.shape == Shape::vertical)
    return path("line dash", fmt::format("M{:.1f} {}V{:.1f}", x, Frame::top, frame.bottom));
  if (mark.shape == Shape::horizontal)
    return path("line dash", fmt::format("M{:.1f} {:.1f}H{}", frame.left, y, Frame::right));
  if (mark.shape == Shape::dot || mark.shape == Shape::ring) {
    return fmt::format(R"(<circle class="{} {}" cx="{:.1f}" cy="{:.1f}" r="{}"/>)",
                       mark.shape == Shape::dot ? "dot" : "ring", series, x, y, mark.shape == Shape::dot ? 4 : 6);
  }
  if (mark.shape == Shape::tile) {
    const double across = frame.x(mark.points.x[1]) - x;
    const double down = frame.y(mark.points.y[1]) - y;
    const bool fits = !mark.text.empty() && text_scale >= 0.55;
    const std::string style = fmt::format(R"( class="ink" style="font-size:{:.1f}px")", 12 * text_scale);
    return fmt::format(R"(<path class="tile {}" opacity="{:.2f}" d="M{:.1f} {:.1f}H{:.1f}V{:.1f}H{:.1f}z"/>{})", series,
                       mark.strength, x, y, x + across, y + down, x,
                       fits ? text_at(x + across / 2, y + down / 2 + 4 * text_scale, "middle", mark.text, style) : "");
  }
  std::string steps;
  for (std::size_t point = 0; point < mark.points.x.size(); ++point) {
    const bool apart = mark.shape == Shape::cloud;
    steps += fmt::format("{}{:.1f} {:.1f}{}", point == 0 || apart ? 'M' : 'L', frame.x(mark.points.x[point]),
                         frame.y(mark.points.y[point]), apart ? "h0" : "");
  }
  return path(mark.shape == Shape::cloud        ? "cloud"
              : mark.shape == Shape::band       ? "band"
              : mark.shape == Shape::thick_line ? "line thick"
                                                : "line",
              steps);
}

std::string Plot::html() const {
  if (marks_.empty()) return {};
  const Frame frame(*this);
  std::string marks;
  const double text_scale = frame.tile_text_scale();
  for (const Mark& mark : marks_) marks += svg_of(mark, frame, text_scale);
  std::string legend;
  for (const Key& key : legend_)
    legend +=
        fmt::format(R"(<span><i class="{}"></i>{}</span>)", series_class(key.series, key.dashed), escaped(key.name));
  // The inner <svg> clips the marks to the frame, with a little room for the width of a line.
  const double across = Frame::right - frame.left + 6;
  const double down = frame.bottom - Frame::top + 6;
  return fmt::format(
      R"(<figure><h3>{0}</h3><svg viewBox="0 0 {1} {2:.0f}" role="img" aria-label="{0}">{3})"
      R"(<svg x="{4:.1f}" y="{5}" width="{6:.1f}" height="{7:.1f}" viewBox="{4:.1f} {5} {6:.1f} {7:.1f}">{8}</svg></svg>)"
      R"(<div class="legend">{9}</div><figcaption>{10}</figcaption></figure>)"
      "\n",
      escaped(title_), figure_width, frame.height(), frame.axes(), frame.left - 3, Frame::top - 3, across, down, marks,
      legend, escaped(caption_));
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text, true)) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string{letter};
  }
  return safe;
}

}  // namespace foldwise
