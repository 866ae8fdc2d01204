#include "report/ruler.hpp"

#include <doctest/doctest.h>

using namespace foldwise;
using Texts = std::vector<std::string>;

TEST_CASE("ticks are round numbers") {
  const auto labels = [](const PlotAxis& axis, const std::vector<double>& values) {
    const Ruler ruler(axis, values);
    Texts texts;
    for (const Ruler::Tick& tick : ruler.ticks()) texts.push_back(tick.label);
    return texts;
  };
  CHECK(labels({.low = 0, .high = 1}, {}) == Texts{"0.0", "0.2", "0.4", "0.6", "0.8", "1.0"});
  CHECK(labels({}, {2871, 3140}) == Texts{"2900", "2950", "3000", "3050", "3100", "3150"});
  CHECK(labels({.logarithmic = true}, {0.01, 100}) == Texts{"0.01", "0.1", "1", "10", "100"});
}
