#include <doctest/doctest.h>

#include <cmath>

#include "support/components.hpp"

namespace foldwise::testing {
namespace {

using Numbers = std::vector<double>;

constexpr Index row_count = 40'000;

Sample draw(const char* spec, std::uint64_t seed = 0) {
  const GeneratorHandle generator(instance("generator", spec));
  Sample sample{Numbers(row_count * generator.shape().column_count), Numbers(row_count)};
  generator.draw(sample.features, sample.targets, Call(services(), seed));
  return sample;
}

Numbers truth(const char* spec, const Numbers& features, std::uint64_t seed = 0) {
  const GeneratorHandle generator(instance("generator", spec));
  const Shape shape = generator.shape();
  const Matrix matrix{features.data(), std::ssize(features) / shape.column_count, shape.column_count};
  Numbers values(matrix.rows * shape.truth_width());
  generator.truth(matrix, values, Call(services(), seed));
  return values;
}

template <class Term>
double average(const Term& term) {
  double sum = 0;
  for (Index row = 0; row < row_count; ++row) sum += term(row);
  return sum / row_count;
}

TEST_CASE("the truth is the stated function") {
  CHECK(truth("constant:mean=2:sigma=3", {7}) == Numbers{2, 9});
  CHECK(truth("linear:features=3:sigma=2", {1, 2, 4}) == Numbers{7, 4});
  CHECK(distance(truth("sine:sigma=0.5", {0.25, 0.5}), Numbers{1, 0.25, 0, 0.25}) < 1e-12);
  const double lead = 1 / (1 + std::exp(-2));
  CHECK(distance(truth("gaussians", {0, 2, 500, 500}), Numbers{1 - lead, lead, 0.5, 0.5}) < 1e-9);
}

TEST_CASE("numbers scatter around their truth with the stated variance") {
  for (const char* spec : {"constant:mean=2:sigma=3", "linear:features=4:sigma=3", "sine:sigma=3"}) {
    const Sample sample = draw(spec);
    const Numbers moments = truth(spec, sample.features);
    const auto noise = [&](Index row) { return sample.targets[row] - moments[2 * row]; };
    CHECK(std::abs(average(noise)) < 0.06);
    CHECK(std::abs(average([&](Index row) { return noise(row) * noise(row); }) - 9) < 0.25);
  }
}

TEST_CASE("inputs are standard normal, or uniform for the sine") {
  for (const auto& [spec, mean_square] : {std::pair{"linear:features=1", 1.0}, {"sine", 1.0 / 3}}) {
    const Numbers inputs = draw(spec).features;
    CHECK(std::abs(average([&](Index row) { return inputs[row] * inputs[row]; }) / mean_square - 1) < 0.03);
  }
}

TEST_CASE("the Bayes rule errs as often as the true probabilities say") {
  for (const char* spec : {"gaussians", "gaussians:share=0.2", "mixture"}) {
    const Sample sample = draw(spec);
    const Numbers chances = truth(spec, sample.features);
    const double risk = average([&](Index row) { return std::min(chances[2 * row], chances[2 * row + 1]); });
    const double errors =
        average([&](Index row) { return (chances[2 * row + 1] > 0.5) != (sample.targets[row] == 1); });
    CHECK(std::abs(errors - risk) < 0.007);
    const double share = std::string_view(spec).ends_with("0.2") ? 0.2 : 0.5;
    CHECK(std::abs(average([&](Index row) { return sample.targets[row]; }) - share) < 0.01);
    if (std::string_view(spec) == "gaussians") CHECK(std::abs(risk - 0.23975) < 0.003);
  }
}

TEST_CASE("the setting decides the mixture, and the seed only the sample") {
  CHECK(truth("mixture", {0.3, 0.4}, 1) == truth("mixture", {0.3, 0.4}, 2));
  CHECK(truth("mixture", {0.3, 0.4}) != truth("mixture:seed=1", {0.3, 0.4}));
  CHECK(distance(draw("mixture", 1).features, draw("mixture", 1).features) == 0);
  CHECK(distance(draw("mixture", 1).features, draw("mixture", 2).features) > 1);
}

}  // namespace
}  // namespace foldwise::testing
