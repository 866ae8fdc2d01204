// Besides the model, one component for each check of the other kinds, named for the check that it fails.
#include "model.hpp"

namespace faulty {

struct OutOfRange : RowLoss<OutOfRange> {
  static Description describe() { return {.name = "range", .summary = "Negative", .capabilities = can::regression}; }
  static double loss(double target, const Prediction& prediction) { return target - prediction.value; }
};

struct Undeclared : RowLoss<Undeclared> {
  static Description describe() { return {.name = "declarations", .summary = "Suits no task"}; }
  static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }
};

struct Presumes : RowLoss<Presumes> {
  static Description describe() {
    return {.name = "presumes", .summary = "Reads probabilities without asking for them", .capabilities = can::binary};
  }
  static double loss(double /*target*/, const Prediction& prediction) {
    return prediction.probabilities.empty() ? undefined : prediction.probabilities[0];
  }
};

struct BadRule : RowLoss<BadRule> {
  static Description describe() {
    return {.name = "decision-rule", .summary = "Decides on no class", .capabilities = can::binary};
  }
  static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }
  void decide(const Classes& /*classes*/, const Matrix& /*probabilities*/, std::span<double> labels,
              const Context& /*context*/) const override {
    labels[0] = 7;
  }
};

struct Impostor : RowLoss<Impostor> {
  static Description describe() {
    return {.name = "formula",
            .summary = "Is not the loss that it declares",
            .capabilities = can::regression | can::squared};
  }
  static double loss(double target, const Prediction& prediction) { return std::abs(target - prediction.value); }
};

struct Overlapping : Splitter {
  static Description describe() { return {.name = "splits", .summary = "Tests what it trains on"}; }
  [[nodiscard]] Splits split(const Rows& rows, const Context& /*context*/) const override {
    if (rows.count() < 2) throw InvalidInput("too few rows");
    return {{{0}, Indices{0, 1}}};
  }
};

struct Careless : Splitter {
  static Description describe() {
    return {.name = "careless", .summary = "Tests row 1 whatever it is", .capabilities = can::groups | can::times};
  }
  [[nodiscard]] Splits split(const Rows& /*rows*/, const Context& /*context*/) const override { return {{{1}}}; }
};

struct Silent : Criterion {
  static Description describe() { return {.name = "value-or-reason", .summary = "Says nothing"}; }
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return std::vector<Rating>(candidates.facts.size());
  }
};

struct Certain : Estimator {
  static Description describe() { return {.name = "interval", .summary = "Has no width"}; }
  [[nodiscard]] Estimate estimate(const Design& /*design*/, Outcomes /*outcomes*/,
                                  const Context& /*context*/) const override {
    return {0.5, 0, 0.5, 0.5};
  }
};

struct Partial : Comparison {
  static Description describe() { return {.name = "symmetry", .summary = "Always favours the first"}; }
  [[nodiscard]] Difference compare(const Design& /*design*/, Outcomes /*a*/, Outcomes /*b*/,
                                   const Context& /*context*/) const override {
    return {.value = -1, .p = 0};
  }
};

struct Liar : Generator {
  static Description describe() { return {.name = "truth", .summary = "Draws 0 and claims 1"}; }
  [[nodiscard]] Shape shape() const override { return {1, 0}; }
  void draw(std::span<double> features, std::span<double> targets, const Context& /*context*/) const override {
    std::fill(features.begin(), features.end(), 0);
    std::fill(targets.begin(), targets.end(), 0);
  }
  void truth(const Matrix& /*features*/, std::span<double> truth, const Context& /*context*/) const override {
    std::fill(truth.begin(), truth.end(), 1);
  }
};

}  // namespace faulty

using namespace faulty;

FOLDWISE_PLUGIN(FaultyModel, OutOfRange, Undeclared, Presumes, BadRule, Impostor, Overlapping, Careless, Silent,
                Certain, Partial, Liar)
