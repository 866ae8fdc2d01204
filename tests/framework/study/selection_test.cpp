#include "study/tuning/selection.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "study/verdict/comparisons.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// Among ridge with lambda 0.01, 0.1, 1 and 10.
Index pick(const std::vector<double>& errors, bool higher_is_better, bool one_se) {
  const std::vector<ModelHandle> ridges = models("ridge:lambda=0.01,0.1,1,10");
  std::vector<Entry> entries;
  for (std::size_t index = 0; index < errors.size(); ++index)
    entries.push_back(
        {&ridges[index].instance().component(), &ridges[index].instance().setting(), errors[index], 0.03});
  return pick_best(entries, higher_is_better, one_se);
}

}  // namespace

TEST_CASE("the one-standard-error rule runs toward the simpler model") {
  CHECK(pick({0.21, 0.20, 0.22, 0.30}, false, false) == 1);
  CHECK(pick({0.21, 0.20, 0.22, 0.30}, false, true) == 2);
  CHECK(pick({0.79, 0.80, 0.78, 0.70}, true, true) == 2);
}

TEST_CASE("a tie goes to the simpler setting, even through rounding") {
  CHECK(pick({0.3, 0.1 + 0.2, 0.4, 0.5}, false, false) == 1);
}

TEST_CASE("a failed setting never wins") {
  CHECK(pick({undefined, 0.5, undefined, undefined}, false, true) == 1);
  CHECK(pick({undefined, undefined}, false, false) == -1);
}

TEST_CASE("Holm's adjustment is that of R's p.adjust") {
  const std::vector<double> adjusted = holm_adjusted(std::vector{0.01, 0.04, undefined, 0.03, 0.6});
  CHECK(distance(std::vector{adjusted[0], adjusted[1], adjusted[3], adjusted[4]}, std::vector{0.04, 0.09, 0.09, 0.6}) <
        1e-15);
  CHECK(std::isnan(adjusted[2]));
}
