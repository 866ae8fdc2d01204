#include <doctest/doctest.h>

#include "registry/blend_handle.hpp"
#include "support/components.hpp"

using namespace foldwise;
using namespace foldwise::testing;

namespace {

/// For members that predict those numbers where the target is 0.
std::vector<double> weights_for(const std::vector<std::vector<double>>& numbers, std::string_view spec = "blend") {
  const std::vector<double> targets(numbers.front().size());
  std::vector<Predictions> members;
  for (const std::vector<double>& values : numbers) members.push_back({0, values});
  const Instance squared = instance("loss", "squared");
  return BlendHandle(instance("model", spec)).weigh({{targets}, members, as_loss(squared)}, Call(services()));
}

}  // namespace

TEST_CASE("members whose errors cancel get the weights at which they do") {
  // 3/4 * 1 + 1/4 * -3 = 0. The third is wrong on the second row, where nothing can offset it.
  CHECK(weights_for({{1, 0}, {-3, 0}, {0, 5}}) == std::vector<double>{0.75, 0.25, 0});
}

TEST_CASE("one round picks the best member") {
  CHECK(weights_for({{-3, 0}, {1, 0}}, "blend:rounds=1") == std::vector<double>{0, 1});
}

TEST_CASE("a member that no mixture betters is the whole blend") {
  CHECK(weights_for({{2, 2}, {1, 1}, {3, 1}}) == std::vector<double>{0, 1, 0});
}

TEST_CASE("a mixture of classes has the mean probabilities, and the likeliest class as its label") {
  const std::vector<double> labels{0, 2};
  const std::vector<double> first{0.5, 0.5, 0, 0, 0.25, 0.75};
  const std::vector<double> second{0, 1, 0, 1, 0, 0};
  const PredictionStore mixture = mixture_of({{{3, labels, {}, first}, 0.75}, {{3, labels, {}, second}, 0.25}});
  CHECK(mixture.probabilities == std::vector<double>{0.375, 0.625, 0, 0.25, 0.1875, 0.5625});
  CHECK(mixture.values == std::vector<double>{1, 2});
}
