// Losses of a predicted number f, with the truth y.
#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/loss.hpp>

namespace foldwise::losses {

class Squared final : public RowLoss<Squared> {
 public:
  static Description describe() {
    return {.name = "squared",
            .summary = "Squared error",
            .details = "(y - f)^2. The conditional mean minimizes it.",
            .capabilities = can::regression | can::squared};
  }

  static double loss(double target, const Prediction& prediction) {
    return (target - prediction.value) * (target - prediction.value);
  }
};

class Absolute final : public RowLoss<Absolute> {
 public:
  static Description describe() {
    return {.name = "absolute",
            .summary = "Absolute error",
            .details = "|y - f|. The conditional median minimizes it.",
            .capabilities = can::regression};
  }

  static double loss(double target, const Prediction& prediction) { return std::abs(target - prediction.value); }
  static LossObjective objective() { return {LossObjective::Family::quantile, 0.5}; }
};

class Pinball final : public RowLoss<Pinball> {
 public:
  static Description describe() {
    return {.name = "pinball",
            .summary = "The loss of a predicted quantile",
            .details =
                "With r = y - f: tau r if r > 0, and otherwise (tau - 1) r. The conditional quantile tau minimizes it "
                "(Koenker and Bassett 1978).",
            .capabilities = can::regression,
            .parameters = {{.name = "tau",
                            .summary = "The quantile, such as 0.9",
                            .range = {.low = 0, .high = 1, .excludes_low = true, .excludes_high = true},
                            .default_value = "0.5"}}};
  }

  explicit Pinball(const Setting& setting) : tau_(setting.real("tau")) {}

  [[nodiscard]] double loss(double target, const Prediction& prediction) const {
    const double residual = target - prediction.value;
    return residual * (residual > 0 ? tau_ : tau_ - 1);
  }

  [[nodiscard]] LossObjective objective() const { return {LossObjective::Family::quantile, tau_}; }

 private:
  double tau_;
};

class Huber final : public RowLoss<Huber> {
 public:
  static Description describe() {
    return {.name = "huber",
            .summary = "Squared for small errors, absolute for large ones",
            .details =
                "With r = |y - f|: r^2 / 2 up to delta, then delta (r - delta / 2) (Huber 1964). The usual delta is "
                "1.345 times the standard deviation of the noise.",
            .capabilities = can::regression,
            .parameters = {{.name = "delta",
                            .summary = "Where the loss turns linear, in the target's units",
                            .range = above(0),
                            .default_value = "1.345"}}};
  }

  explicit Huber(const Setting& setting) : delta_(setting.real("delta")) {}

  [[nodiscard]] double loss(double target, const Prediction& prediction) const {
    const double distance = std::abs(target - prediction.value);
    return distance <= delta_ ? distance * distance / 2 : delta_ * (distance - delta_ / 2);
  }

  [[nodiscard]] LossObjective objective() const { return {LossObjective::Family::huber, delta_}; }

 private:
  double delta_;
};

class EpsilonInsensitive final : public RowLoss<EpsilonInsensitive> {
 public:
  static Description describe() {
    return {.name = "epsilon-insensitive",
            .summary = "Absolute error beyond a tolerance",
            .details = "max(0, |y - f| - epsilon), the loss of support vector regression.",
            .capabilities = can::regression,
            .parameters = {{.name = "epsilon",
                            .summary = "The error that costs nothing, in the target's units",
                            .range = at_least(0),
                            .default_value = "0.1"}}};
  }

  explicit EpsilonInsensitive(const Setting& setting) : epsilon_(setting.real("epsilon")) {}

  [[nodiscard]] double loss(double target, const Prediction& prediction) const {
    return std::max(std::abs(target - prediction.value) - epsilon_, 0.0);
  }

 private:
  double epsilon_;
};

/// The weighted mean of (y - f)^2, where f is `predict(row)`.
template <class Predict>
double mean_squared_error(const Rows& rows, const Predict& predict) {
  double sum = 0;
  double total_weight = 0;
  for (Index row = 0; row < rows.count(); ++row) {
    sum += rows.weight(row) * Squared::loss(rows.targets[row], {predict(row)});
    total_weight += rows.weight(row);
  }
  return sum / total_weight;
}

class RootMeanSquared final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "rmse",
            .summary = "Root mean squared error",
            .details = "sqrt(mean (y - f)^2) of each test set, in the target's units.",
            .capabilities = can::regression | can::weights};
  }

  static LossObjective objective() { return {LossObjective::Family::squared}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    // On one row the RMSE is the absolute error, so its mean under leave-one-out would be the MAE under another name.
    if (rows.count() < 2) return undefined;
    return std::sqrt(mean_squared_error(rows, [&](Index row) { return predictions.values[row]; }));
  }
};

class RSquared final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "r2",
            .summary = "The share of the variance that is explained",
            .details =
                "1 - sum (y - f)^2 / sum (y - mean y)^2, with the test set's own mean. It is not the squared "
                "correlation: bias counts, and it can be negative. Undefined if all y are equal.",
            .capabilities = can::regression | can::weights | can::higher_is_better};
  }

  [[nodiscard]] Range range() const override { return {.high = 1}; }
  static LossObjective objective() { return {LossObjective::Family::squared}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    const auto targets = rows.targets;
    if (std::adjacent_find(targets.begin(), targets.end(), std::not_equal_to()) == targets.end()) return undefined;
    const double mean = rows.mean(targets);
    return 1 - mean_squared_error(rows, [&](Index row) { return predictions.values[row]; }) /
                   mean_squared_error(rows, [&](Index /*row*/) { return mean; });
  }
};

}  // namespace foldwise::losses
