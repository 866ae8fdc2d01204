#include <cmath>

#include "registry/handles.hpp"
#include "validator/checks.hpp"

namespace foldwise {
namespace {

/// Draws rows, and returns their targets followed by the generator's stated truth for each.
std::vector<double> draw(const Subject& /*subject*/, const Instance& instance, const Specimen& /*specimen*/,
                         const Context& context) {
  const GeneratorHandle generator(instance);
  const Shape shape = generator.shape();
  constexpr Index rows = 2000;
  std::vector<double> features(rows * shape.column_count, undefined);
  std::vector<double> numbers(rows * (1 + shape.truth_width()), undefined);
  generator.draw(features, std::span(numbers).first(rows), context);
  generator.truth({features.data(), rows, shape.column_count}, std::span(numbers).subspan(rows), context);
  return numbers;
}

/// GeneratorHandle validates the weights, groups and times, so this only has to check that they are reproducible.
void check_sets(const Subject& subject) {
  if (!subject.component.offers(FW_GENERATOR_SETS)) throw Skip{"it draws no weights, groups or times"};
  for_each_case(subject, [&](const Instance& instance, const Specimen& /*specimen*/) {
    const GeneratorHandle generator(instance);
    const auto draw_once = [&] {
      constexpr Index rows = 500;
      std::vector<double> features(rows * generator.shape().column_count, undefined);
      std::vector<double> targets(rows, undefined);
      const DrawnRoles roles = generator.draw_set(features, targets, Call(subject.services, 1));
      return std::tuple(features, targets, roles.weights, roles.groups, roles.times);
    };
    const auto first = draw_once();
    expect(first == draw_once(), "the same seed gave two different training sets");
  });
}

/// The sum of the targets must be within six standard errors of what the stated means and variances imply.
void judge_draws(const Instance& generator, std::span<const double> numbers) {
  const Shape shape = GeneratorHandle(generator).shape();
  const Index rows = std::ssize(numbers) / (1 + shape.truth_width());
  const Matrix truth{numbers.data() + rows, rows, shape.truth_width()};
  double excess = 0;
  double variance = 0;
  for (Index row = 0; row < rows; ++row) {
    const double mean = truth(row, 0);
    excess += (shape.class_count == 0 ? numbers[row] : numbers[row] == 0 ? 1 : 0) - mean;
    variance += shape.class_count == 0 ? truth(row, 1) : mean * (1 - mean);
  }
  expect(std::abs(excess) <= 6 * std::sqrt(variance) + 1e-6, "its draws do not follow its stated truth");
}

}  // namespace

CheckSuite generator_suite() { return {draw, {judging("truth", draw, judge_draws), {"sets", check_sets}}}; }

}  // namespace foldwise
