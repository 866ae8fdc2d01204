// Numbers: a known function of the inputs, plus Gaussian noise.
#pragma once

#include <cmath>
#include <foldwise/generator.hpp>
#include <foldwise/random.hpp>
#include <numbers>
#include <numeric>

namespace foldwise::generators {

class NoisyFunction : public Generator {
 public:
  [[nodiscard]] Shape shape() const final { return {.column_count = column_count_}; }

  void draw(std::span<double> features, std::span<double> targets, const Context& context) const final {
    Random random(context.seed());
    for (Index row = 0; row < std::ssize(targets); ++row) {
      context.throw_if_cancelled();
      const std::span<double> inputs = features.subspan(row * column_count_, column_count_);
      for (double& input : inputs) input = draw_input(random);
      targets[row] = mean(inputs) + sigma_ * random.normal();
    }
  }

  void truth(const Matrix& features, std::span<double> moments, const Context& /*context*/) const final {
    for (Index row = 0; row < features.rows; ++row) {
      moments[2 * row] = mean(features.row(row));
      moments[2 * row + 1] = sigma_ * sigma_;
    }
  }

 protected:
  NoisyFunction(const Setting& setting, Index column_count)
      : column_count_(column_count), sigma_(setting.real("sigma")) {}

  static Parameter sigma_parameter(const char* default_value) {
    return {.name = "sigma",
            .summary = "The standard deviation of the noise",
            .range = at_least(0),
            .default_value = default_value};
  }

 private:
  [[nodiscard]] virtual double draw_input(Random& random) const { return random.normal(); }
  [[nodiscard]] virtual double mean(std::span<const double> inputs) const = 0;

  Index column_count_;
  double sigma_;
};

class Constant final : public NoisyFunction {
 public:
  static Description describe() {
    return {.name = "constant",
            .summary = "A constant plus noise",
            .details = "y = mean + N(0, sigma^2). The one input is standard normal, and irrelevant.",
            .capabilities = can::gaussian_noise,
            .parameters = {{.name = "mean", .summary = "The constant", .default_value = "1"}, sigma_parameter("1")}};
  }

  explicit Constant(const Setting& setting) : NoisyFunction(setting, 1), mean_(setting.real("mean")) {}

 private:
  [[nodiscard]] double mean(std::span<const double> /*inputs*/) const override { return mean_; }

  double mean_;
};

class Linear final : public NoisyFunction {
 public:
  static Description describe() {
    return {.name = "linear",
            .summary = "The sum of the inputs plus noise",
            .details = "y = x1 + ... + xd + N(0, sigma^2), with independent standard normal inputs.",
            .capabilities = can::gaussian_noise,
            .parameters = {{.name = "features",
                            .summary = "The number of inputs",
                            .type = ParameterType::integer,
                            .range = {1, 100'000},
                            .default_value = "5"},
                           sigma_parameter("1")}};
  }

  explicit Linear(const Setting& setting) : NoisyFunction(setting, setting.integer("features")) {}

 private:
  [[nodiscard]] double mean(std::span<const double> inputs) const override {
    return std::accumulate(inputs.begin(), inputs.end(), 0.0);
  }
};

class Sine final : public NoisyFunction {
 public:
  static Description describe() {
    return {.name = "sine",
            .summary = "One period of a sine plus noise",
            .details = "y = sin(2 pi x) + N(0, sigma^2), with x uniform on [0, 1].",
            .capabilities = can::gaussian_noise,
            .parameters = {sigma_parameter("0.3")}};
  }

  explicit Sine(const Setting& setting) : NoisyFunction(setting, 1) {}

 private:
  [[nodiscard]] double draw_input(Random& random) const override { return random.uniform(); }

  [[nodiscard]] double mean(std::span<const double> inputs) const override {
    return std::sin(2 * std::numbers::pi * inputs[0]);
  }
};

}  // namespace foldwise::generators
