#include "awkward.hpp"

#include <array>
#include <cmath>
#include <foldwise/random.hpp>
#include <numeric>
#include <string>

namespace foldwise::generators {
namespace {

constexpr Index input_count = 4;
constexpr double skewed_slope = 0.25;

std::span<double> inputs_of(std::span<double> features, Index row) {
  return features.subspan(row * input_count, input_count);
}

double sum_of(std::span<const double> inputs) { return std::accumulate(inputs.begin(), inputs.end(), 0.0); }

/// Fills them with standard normal numbers, and returns their sum.
double draw_inputs(std::span<double> inputs, Random& random) {
  for (double& input : inputs) input = random.normal();
  return sum_of(inputs);
}

/// The group of each row, in rising order. Every group gets one row, and a log-normal share of the others.
Indices draw_groups(Index rows, Index groups, double spread, Random& random) {
  std::vector<double> ends(groups);
  for (double& share : ends) share = std::exp(spread * random.normal());
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  Indices of_row;
  for (Index group = 0; group < groups; ++group)
    of_row.resize(group + 1 + std::llround(ends[group] / ends.back() * static_cast<double>(rows - groups)), group);
  return of_row;
}

Parameter deviation_parameter(const char* name, const char* summary, const char* default_value) {
  return {.name = name, .summary = summary, .range = {0, 10}, .default_value = default_value};
}

}  // namespace

Description Skewed::describe() {
  return {.name = "skewed",
          .summary = "A log-normal target, with rare large values",
          .details = "y = exp((x1 + ... + x4) / 4 + N(0, sigma^2)), with independent standard normal inputs.",
          .parameters = {deviation_parameter("sigma", "The standard deviation of the noise in the logarithm", "0.7")}};
}

Shape Skewed::shape() const { return {.column_count = input_count}; }

void Skewed::draw(std::span<double> features, std::span<double> targets, const Context& context) const {
  Random random(context.seed());
  for (Index row = 0; row < std::ssize(targets); ++row) {
    context.throw_if_cancelled();
    const double signal = skewed_slope * draw_inputs(inputs_of(features, row), random);
    targets[row] = std::exp(signal + sigma_ * random.normal());
  }
}

void Skewed::truth(const Matrix& features, std::span<double> moments, const Context& /*context*/) const {
  for (Index row = 0; row < features.rows; ++row) {
    const double mean = moments[2 * row] = std::exp(skewed_slope * sum_of(features.row(row)) + sigma_ * sigma_ / 2);
    moments[2 * row + 1] = mean * mean * std::expm1(sigma_ * sigma_);
  }
}

Shape SumOfInputs::shape() const { return {.column_count = input_count}; }

void SumOfInputs::draw(std::span<double> features, std::span<double> targets, const Context& context) const {
  Random random(context.seed());
  for (Index row = 0; row < std::ssize(targets); ++row) {
    context.throw_if_cancelled();
    const double signal = draw_inputs(inputs_of(features, row), random);
    targets[row] = signal + sigma_ * random.normal();
  }
}

void SumOfInputs::truth(const Matrix& features, std::span<double> moments, const Context& /*context*/) const {
  for (Index row = 0; row < features.rows; ++row) {
    moments[2 * row] = sum_of(features.row(row));
    moments[2 * row + 1] = sigma_ * sigma_;
  }
}

Description Weighted::describe() {
  return {.name = "weighted",
          .summary = "A linear target, with uneven weights",
          .details =
              "y = x1 + ... + x4 + N(0, 1), with independent standard normal inputs. A row's weight is exp(N(0, "
              "spread^2)), whatever its inputs and target.",
          .capabilities = can::gaussian_noise,
          .parameters = {deviation_parameter("spread", "The standard deviation of the weights' logarithms", "1.5")}};
}

DrawnRoles Weighted::draw_set(std::span<double> features, std::span<double> targets, const Context& context) const {
  draw(features, targets, context);
  Random random(~context.seed());
  DrawnRoles roles{.weights = std::vector<double>(targets.size())};
  for (double& weight : roles.weights) weight = std::exp(spread_ * random.normal());
  return roles;
}

Description Grouped::describe() {
  return {.name = "grouped",
          .summary = "A linear target, with rows that come in groups",
          .details =
              "y = x1 + ... + x4 + N(0, 1) + the group's own N(0, effect^2). The inputs are standard normal, and a "
              "fifth of their variance is the group's. New rows are of new groups.",
          .capabilities = can::gaussian_noise,
          .parameters = {
              {.name = "groups",
               .summary = "The number of groups in a training set",
               .type = ParameterType::integer,
               .range = at_least(2),
               .default_value = "12"},
              deviation_parameter("spread", "The standard deviation of the logarithms of the groups' sizes", "1"),
              deviation_parameter("effect", "The standard deviation of a group's own noise", "1")}};
}

Grouped::Grouped(const Setting& setting)
    : SumOfInputs(std::hypot(1, setting.real("effect"))),
      groups_(setting.integer("groups")),
      spread_(setting.real("spread")),
      effect_(setting.real("effect")) {}

DrawnRoles Grouped::draw_set(std::span<double> features, std::span<double> targets, const Context& context) const {
  if (std::ssize(targets) < groups_)
    throw InvalidInput("there are fewer rows than the " + std::to_string(groups_) + " groups. Raise --rows.");
  Random random(context.seed());
  DrawnRoles roles{.groups = draw_groups(std::ssize(targets), groups_, spread_, random)};
  std::array<double, input_count> centre{};
  double shift = 0;
  for (Index row = 0; row < std::ssize(targets); ++row) {
    if (row == 0 || roles.groups[row] != roles.groups[row - 1]) {
      draw_inputs(centre, random);
      shift = effect_ * random.normal();
    }
    const std::span<double> inputs = inputs_of(features, row);
    for (Index input = 0; input < input_count; ++input)
      inputs[input] = (centre[input] + 2 * random.normal()) / std::sqrt(5);
    targets[row] = sum_of(inputs) + shift + random.normal();
  }
  return roles;
}

Description Drifting::describe() {
  return {.name = "drifting",
          .summary = "A linear target whose coefficients drift over time",
          .details =
              "y = b1 x1 + ... + b4 x4 + N(0, 1), with independent standard normal inputs and one row for each time. "
              "Each coefficient follows a random walk, which reaches 1 in the middle of the next period. That period "
              "is a sixth as long as the training set, as a test set of timeseries:k=5 is.",
          .capabilities = can::gaussian_noise,
          .parameters = {deviation_parameter(
              "drift", "The standard deviation of a coefficient's change from the first row to the last", "1")}};
}

/// The walk is drawn backwards from the next period, so that all training sets share the same new rows.
DrawnRoles Drifting::draw_set(std::span<double> features, std::span<double> targets, const Context& context) const {
  Random random(context.seed());
  const double step = drift_ / std::sqrt(static_cast<double>(targets.size()));
  std::array<double, input_count> coefficients{};
  for (double& coefficient : coefficients) coefficient = 1 + drift_ / std::sqrt(12) * random.normal();
  DrawnRoles roles{.times = std::vector<double>(targets.size())};
  for (Index row = std::ssize(targets) - 1; row >= 0; --row) {
    const std::span<double> inputs = inputs_of(features, row);
    draw_inputs(inputs, random);
    targets[row] = std::inner_product(inputs.begin(), inputs.end(), coefficients.begin(), random.normal());
    roles.times[row] = static_cast<double>(row + 1);
    for (double& coefficient : coefficients) coefficient += step * random.normal();
  }
  return roles;
}

}  // namespace foldwise::generators
