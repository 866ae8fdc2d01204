#include <doctest/doctest.h>

#include <cmath>

#include "registry/search_space.hpp"
#include "study/tuning/search.hpp"

using namespace foldwise;

namespace {

const Parameter open_real{.name = "x", .range = above(0), .open_ended = true};

/// The values of x that a default search of `values` tries, in order, if each has that error on both of two splits.
std::vector<double> tried(const Parameter& parameter, const std::string& values, double (*error)(double),
                          bool typed = false) {
  Grid grid{{axis_of(parameter, parse_values(parameter, values), typed)}};
  for (const Value& value : grid.axes.front().values) grid.settings.push_back({{value}});
  const auto search = widening_search(exhaustive_search(grid.settings, 2), grid, 2);
  std::vector<double> numbers;
  for (std::vector<SettingProposal> batch; !(batch = search->ask()).empty();) {
    std::vector<double> errors;
    for (const Setting& setting : batch.front().settings)
      errors.push_back(error(numbers.emplace_back(setting.real("x"))));
    const std::vector<double> on_one_split = errors;
    errors.insert(errors.end(), on_one_split.begin(), on_one_split.end());
    search->tell(batch.front(), {errors.data(), 2, std::ssize(on_one_split)});
  }
  return numbers;
}

double best_at_a_64th(double x) { return 1 + std::abs(std::log2(x) + 6); }
double ever_better(double x) { return 1 / x; }

}  // namespace

TEST_CASE("a default search goes on beyond its end until it has passed the best value") {
  CHECK(tried(open_real, "1,8,64", best_at_a_64th) == std::vector<double>{1, 8, 64, 1.0 / 8, 1.0 / 64, 1.0 / 512});
  CHECK(tried(open_real, "0.001,0.01,0.1", best_at_a_64th) == std::vector<double>{0.001, 0.01, 0.1});
}

TEST_CASE("a search stays within its values if they were typed, or if the parameter is not open-ended") {
  CHECK(tried(open_real, "1,10", ever_better, true) == std::vector<double>{1, 10});
  CHECK(tried({.name = "x"}, "1,10", ever_better) == std::vector<double>{1, 10});
}

TEST_CASE("a gain of a thousandth of the error is not worth going on for") {
  CHECK(tried(open_real, "1,10", [](double x) { return x == 1 ? 1.001 : 1.0; }) == std::vector<double>{1, 10});
}

TEST_CASE("a search that always gains ends after four decades, after two counts, or at the end of the range") {
  CHECK(tried(open_real, "1,10", ever_better) == std::vector<double>{1, 10, 100, 1e3, 1e4, 1e5});
  CHECK(tried({.name = "x", .type = ParameterType::integer, .open_ended = true}, "100,150", ever_better) ==
        std::vector<double>{100, 150, 225, 338});
  CHECK(tried({.name = "x", .range = {0, 500}, .open_ended = true}, "1,10", ever_better) ==
        std::vector<double>{1, 10, 100});
}
