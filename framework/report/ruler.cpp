#include "report/ruler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"
#include "text/terminal.hpp"

namespace foldwise {

double label_width(std::string_view text) {
  double width = 7.7 * static_cast<double>(display_width(text));
  for (const char letter : text) {
    if (std::string_view("iljtfr.,:' ").find(letter) != std::string_view::npos) width -= 2.8;
    if (std::string_view("mwMW@%=+<>#&\xE2").find(letter) != std::string_view::npos) width += 4;
    if (letter >= 'A' && letter <= 'Z') width += 1.5;
  }
  return width;
}

std::string fitted_label(std::string_view text, double width) {
  std::string label = abridged(printable(text), 80);
  for (Index letters = display_width(label); letters > 1 && label_width(label) > width;)
    label = abridged(printable(text), --letters);
  return label;
}

Ruler::Ruler(const PlotAxis& axis, const std::vector<double>& values) : logarithmic_(axis.logarithmic) {
  if (!axis.categories.empty()) {
    low_ = -0.5;
    high_ = static_cast<double>(axis.categories.size()) - 0.5;
    for (const std::string& name : axis.categories)
      ticks_.push_back({share(static_cast<double>(ticks_.size())), fitted_label(name, 190)});
    return;
  }
  for (const double value : values) {
    low_ = std::min(low_, logarithmic_ ? std::log10(value) : value);
    high_ = std::max(high_, logarithmic_ ? std::log10(value) : value);
  }
  if (values.empty()) low_ = high_ = 0;
  if (!std::isnan(axis.low)) low_ = axis.low;
  if (!std::isnan(axis.high)) high_ = axis.high;
  const double size = std::max(std::abs(low_), std::abs(high_));
  const double margin = high_ - low_ > 1e-9 * size ? 0.04 * (high_ - low_) : size > 0 ? 0.1 * size : 1;
  if (std::isnan(axis.low) || low_ >= high_) low_ -= margin;
  if (std::isnan(axis.high) || low_ >= high_) high_ += margin;
  logarithmic_ ? add_logarithmic_ticks() : add_even_ticks(low_, high_);
}

double Ruler::share(double value) const { return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_); }

double Ruler::widest_label() const {
  double widest = 0;
  for (const Tick& tick : ticks_) widest = std::max(widest, label_width(tick.label));
  return widest;
}

/// Steps of 1, 2 or 5 times a power of ten, three to seven of them.
void Ruler::add_even_ticks(double low, double high) {
  const double rough = (high - low) / 6.5;
  const double decade = std::pow(10.0, std::floor(std::log10(rough)));
  const double step = decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
  const double size = std::max(std::abs(low), std::abs(high));
  const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(step) + 1e-9)));
  const int digits = 1 + static_cast<int>(std::floor(std::log10(size)) - std::floor(std::log10(step) + 1e-9));
  for (Index number = std::llround(std::ceil(low / step - 1e-9)); static_cast<double>(number) <= high / step + 1e-9;
       ++number) {
    const double value = static_cast<double>(number) * step;
    ticks_.push_back({share(value), size >= 1e6 || size < 1e-3 ? fmt::format("{:.{}g}", value, digits)
                                                               : fmt::format("{:.{}f}", value, decimals)});
  }
}

void Ruler::add_logarithmic_ticks() {
  if (high_ - low_ < 0.8) return add_even_ticks(std::pow(10.0, low_), std::pow(10.0, high_));
  const int stride = 1 + static_cast<int>((high_ - low_) / 7);
  for (int power = static_cast<int>(std::floor(low_)); power <= high_; power += stride) {
    for (const double multiple : high_ - low_ < 2.5 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0}) {
      const double value = multiple * std::pow(10.0, power);
      if (share(value) >= 0 && share(value) <= 1) ticks_.push_back({share(value), short_text(value)});
    }
  }
}

}  // namespace foldwise
