#include <doctest/doctest.h>

#include "report/ruler.hpp"
#include "system/threads.hpp"
#include "text/terminal.hpp"

using namespace foldwise;
using Texts = std::vector<std::string>;

TEST_CASE("control characters never reach the terminal") {
  CHECK(printable("a\x1B[2J\tb\xC2\x9B\n") == R"(a\x1b[2J\tb\x9b\n)");
}

TEST_CASE("width counts columns, not bytes") {
  CHECK(display_width("größe") == 5);
  CHECK(display_width("沼税") == 4);
  CHECK(shortened("größenwahn", 5) == "größ…");
  CHECK(abridged("größenwahnsinnsgröße", 9) == "grö…größe");
}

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

TEST_CASE("a parallel loop throws the error of its lowest index") {
  for (int round = 0; round < 50; ++round) {
    const auto body = [](Index index) {
      if (index >= 7) throw std::runtime_error(std::to_string(index));
    };
    CHECK_THROWS_WITH(parallel_for(100, body), "7");
  }
}
