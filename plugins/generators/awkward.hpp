// Numbers whose rows are awkward for an interval: skewed, weighted, grouped or drifting. Each has four standard normal
// inputs, whose sum is s.
#pragma once

#include <foldwise/generator.hpp>

namespace foldwise::generators {

/// `skewed`: y = exp(s / 4 + N(0, sigma^2)), as amounts of money often are.
class Skewed final : public Generator {
 public:
  static Description describe();
  explicit Skewed(const Setting& setting) : sigma_(setting.real("sigma")) {}
  [[nodiscard]] Shape shape() const override;
  void draw(std::span<double> features, std::span<double> targets, const Context& context) const override;
  void truth(const Matrix& features, std::span<double> moments, const Context& context) const override;

 private:
  double sigma_;
};

/// New rows follow y = s + normal noise. The classes below say how a training set differs from them.
class SumOfInputs : public Generator {
 public:
  [[nodiscard]] Shape shape() const final;
  void draw(std::span<double> features, std::span<double> targets, const Context& context) const final;
  void truth(const Matrix& features, std::span<double> moments, const Context& context) const final;

 protected:
  explicit SumOfInputs(double sigma) : sigma_(sigma) {}

 private:
  double sigma_;
};

/// `weighted`: each row has a log-normal weight, as in a survey.
class Weighted final : public SumOfInputs {
 public:
  static Description describe();
  explicit Weighted(const Setting& setting) : SumOfInputs(1), spread_(setting.real("spread")) {}
  [[nodiscard]] DrawnRoles draw_set(std::span<double> features, std::span<double> targets,
                                    const Context& context) const;

 private:
  double spread_;
};

/// `grouped`: the rows of a group share a part of their inputs, and a part of their noise.
class Grouped final : public SumOfInputs {
 public:
  static Description describe();
  explicit Grouped(const Setting& setting);
  [[nodiscard]] DrawnRoles draw_set(std::span<double> features, std::span<double> targets,
                                    const Context& context) const;

 private:
  Index groups_;
  double spread_;
  double effect_;
};

/// `drifting`: each input's coefficient follows a random walk through time.
class Drifting final : public SumOfInputs {
 public:
  static Description describe();
  explicit Drifting(const Setting& setting) : SumOfInputs(1), drift_(setting.real("drift")) {}
  [[nodiscard]] DrawnRoles draw_set(std::span<double> features, std::span<double> targets,
                                    const Context& context) const;

 private:
  double drift_;
};

}  // namespace foldwise::generators
