#include "objective.hpp"

#include <algorithm>
#include <cmath>

#include "../numerics/weighted_quantile.hpp"
#include "weights.hpp"

namespace foldwise::trees {
namespace {

/// Where the hessians nearly vanish, a step on a logarithmic scale is limited to this.
constexpr double longest_log_step = 10;
/// Exponents are limited to this, so that sums of their powers stay finite and normal in single precision.
constexpr float largest_exponent = 40;

Floats limited_exp(Floats exponents) {
  return xsimd::exp(xsimd::clip(exponents, Floats(-largest_exponent), Floats(largest_exponent)));
}

/// The objectives that depend on the residual, which is the target less the score.
class ResidualObjective : public Objective {
 protected:
  ResidualObjective(const Rows& rows, double best_constant) : Objective(rows, Link::identity, 1) {
    double distance = 0;
    for (Index row = 0; row < rows.count(); ++row)
      distance += weights_[row] * std::abs(rows.targets[row] - best_constant) / rows.count();
    if (!std::isfinite(distance)) throw Failure("the targets are too large to sum; rescale them");
    start_ = {best_constant};
    unit_ = distance > 0 ? std::ldexp(1, std::ilogb(distance)) : 1;  // Dividing by a power of two is exact.
    set_targets(rows, best_constant, unit_);
  }

  [[nodiscard]] float residual(std::size_t row) const { return targets_[row] - scores_[row]; }

  double residual_quantile(std::span<const Row> rows, double level) {
    residuals_.clear();
    for (const Row row : rows) residuals_.push_back({residual(row), weights_[row]});
    return numerics::weighted_quantile<float>(residuals_, level);
  }

  /// The factor W / (W + lambda) on a leaf's step, for its weight W. That is how lambda acts under the squared error.
  [[nodiscard]] double shrinkage(std::span<const Row> rows, double lambda) const {
    const double weight = weight_of(rows);
    return weight / (weight + lambda);
  }

  [[nodiscard]] double weight_of(std::span<const Row> rows) const {
    double weight = 0;
    for (const Row row : rows) weight += weights_[row];
    return weight;
  }

  static double target_quantile(const Rows& rows, double level) {
    std::vector<numerics::Weighted<double>> targets;
    for (Index row = 0; row < rows.count(); ++row) {
      if (rows.weight(row) > 0) targets.push_back({rows.targets[row], rows.weight(row)});
    }
    return targets.empty() ? 0 : numerics::weighted_quantile<double>(targets, level);
  }

 private:
  std::vector<numerics::Weighted<float>> residuals_;
};

class SquaredError final : public ResidualObjective {
 public:
  explicit SquaredError(const Rows& rows) : ResidualObjective(rows, rows.mean(rows.targets)) {}

  std::span<const Derivative> differentiate(Index /*output*/) override {
    return weighted([&](std::size_t row) { return Derivative{-residual(row), 1}; });
  }

  double best_step(std::span<const Row> rows, double lambda) override { return newton_step(rows, lambda); }

 private:
  [[nodiscard]] double row_loss(Row row) const override { return std::pow(residual(row), 2); }
};

/// The pinball loss has no curvature. So a tree is fitted to the gradients by least squares, and each leaf then steps
/// to the quantile of its residuals (Friedman 2001).
class PinballLoss final : public ResidualObjective {
 public:
  PinballLoss(const Rows& rows, double level) : ResidualObjective(rows, target_quantile(rows, level)), level_(level) {}

  std::span<const Derivative> differentiate(Index /*output*/) override {
    return weighted([&, level = static_cast<float>(level_)](std::size_t row) {
      return Derivative{(residual(row) < 0 ? 1 - level : 0) - (residual(row) > 0 ? level : 0), 1};
    });
  }

  double best_step(std::span<const Row> rows, double lambda) override {
    return shrinkage(rows, lambda) * residual_quantile(rows, level_);
  }

 private:
  [[nodiscard]] double row_loss(Row row) const override {
    return residual(row) * (residual(row) > 0 ? level_ : level_ - 1);
  }

  double level_;
};

/// A leaf's step is the median of its residuals, plus the mean of their deviations from it, each clipped at delta
/// (Friedman 2001). That works whether delta is far below the residuals or far above them.
class HuberLoss final : public ResidualObjective {
 public:
  HuberLoss(const Rows& rows, double delta)
      : ResidualObjective(rows, target_quantile(rows, 0.5)),
        delta_(static_cast<float>(std::clamp(delta / unit_, 1e-20, 1e20))) {}

  std::span<const Derivative> differentiate(Index /*output*/) override {
    return weighted([&](std::size_t row) { return Derivative{-clipped(residual(row)), 1}; });
  }

  double best_step(std::span<const Row> rows, double lambda) override {
    const auto median = static_cast<float>(residual_quantile(rows, 0.5));
    double pull = 0;
    for (const Row row : rows) pull += weights_[row] * clipped(residual(row) - median);
    return shrinkage(rows, lambda) * (median + pull / weight_of(rows));
  }

 private:
  [[nodiscard]] float clipped(float distance) const { return std::min(std::max(distance, -delta_), delta_); }

  [[nodiscard]] double row_loss(Row row) const override {
    const double within = clipped(residual(row));
    return within * (residual(row) - within / 2);
  }

  float delta_;
};

/// The Poisson and gamma deviances, with the score as the logarithm of the mean m. The hessian is its expected value.
///
///     Poisson:  loss = m - y log m,   gradient = m - y,      hessian = m
///     gamma:    loss = y / m + log m, gradient = 1 - y / m,  hessian = 1
///
/// For both, log(1 - G / H) is the exact minimizer in a leaf, where Newton's step would overshoot.
class Deviance final : public Objective {
 public:
  Deviance(const Rows& rows, bool is_gamma)
      : Objective(rows, Link::exponential, 1), is_gamma_(is_gamma), means_(stride_) {
    if (*std::min_element(rows.targets.begin(), rows.targets.end()) < 0)
      throw InvalidInput("the Poisson and gamma objectives take no target below 0; choose another --loss");
    const double mean = std::max(rows.mean(rows.targets), 1e-300);
    if (!std::isfinite(mean)) throw Failure("the targets are too large to sum; rescale them");
    start_ = {std::log(mean)};
    set_targets(rows, 0, mean);
  }

  void start_round() override {
    for (Index row = 0; row < stride_; row += lanes) limited_exp(load(&scores_[row])).store_unaligned(&means_[row]);
  }

  std::span<const Derivative> differentiate(Index /*output*/) override {
    if (is_gamma_) return weighted([&](std::size_t row) { return Derivative{1 - targets_[row] / means_[row], 1}; });
    return weighted([&](std::size_t row) { return Derivative{means_[row] - targets_[row], means_[row]}; });
  }

  double best_step(std::span<const Row> rows, double lambda) override {
    const double factor = std::max(1 + newton_step(rows, lambda), 0.0);
    return std::clamp(std::log(factor), -longest_log_step, longest_log_step);
  }

 private:
  [[nodiscard]] double row_loss(Row row) const override {
    const double score = scores_[row];
    return is_gamma_ ? targets_[row] * std::exp(-score) + score : std::exp(score) - targets_[row] * score;
  }

  bool is_gamma_;
  std::vector<float> means_;
};

/// The logarithms of the classes' shares. One that the training rows lack gets a share that is small but not 0.
std::vector<double> log_shares(const Rows& rows) {
  std::vector<double> shares = rows.class_shares();
  for (double& share : shares) share = std::log(share > 0 ? share : 0.1 / static_cast<double>(rows.count() + 1));
  return shares;
}

/// The log loss, with gradient = p - y and hessian = p (1 - p). Two classes share one score, the log-odds. With K > 2
/// classes each has its own, and since all K step at once the hessian is raised by K / (K - 1) (Friedman 2001).
class LogLoss final : public Objective {
 public:
  explicit LogLoss(const Rows& rows)
      : Objective(rows, rows.class_count() == 2 ? Link::logistic : Link::softmax, scores_per_row(rows.class_count())),
        probabilities_(scores_.size()) {
    start_ = log_shares(rows);
    if (link_ == Link::logistic) start_ = {start_[1] - start_[0]};
    for (Index output = 0; output < outputs(); ++output)
      std::fill_n(&scores_[output * stride_], stride_, start_[output]);
    set_targets(rows, 0, 1);
  }

  void start_round() override {
    for (Index row = 0; row < stride_; row += lanes) {
      if (link_ == Link::logistic) {
        (1.0F / (1.0F + limited_exp(-load(&scores_[row])))).store_unaligned(&probabilities_[row]);
      } else {
        write_softmax(row);
      }
    }
  }

  std::span<const Derivative> differentiate(Index output) override {
    const float label = link_ == Link::logistic ? 1 : output;
    const float factor = outputs() > 1 ? outputs() / (outputs() - 1.0F) : 1;
    return weighted([&, probabilities = &probabilities_[output * stride_]](std::size_t row) {
      const float probability = probabilities[row];
      return Derivative{probability - static_cast<float>(targets_[row] == label),
                        factor * probability * (1 - probability)};
    });
  }

  double best_step(std::span<const Row> rows, double lambda) override {
    return std::clamp(newton_step(rows, lambda), -longest_log_step, longest_log_step);
  }

 private:
  [[nodiscard]] Index outputs() const { return std::ssize(start_); }

  /// For one vector of rows.
  void write_softmax(Index first_row) {
    const Index end = std::ssize(scores_);
    Floats highest = load(&scores_[first_row]);
    for (Index at = first_row; at < end; at += stride_) highest = xsimd::max(highest, load(&scores_[at]));
    Floats total(0);
    for (Index at = first_row; at < end; at += stride_) {
      const Floats power = limited_exp(load(&scores_[at]) - highest);
      power.store_unaligned(&probabilities_[at]);
      total += power;
    }
    for (Index at = first_row; at < end; at += stride_)
      (load(&probabilities_[at]) / total).store_unaligned(&probabilities_[at]);
  }

  /// log-sum-exp of the scores, minus the score of the row's class. Of two classes, the first has the score 0.
  [[nodiscard]] double row_loss(Row row) const override {
    const auto score = [&](Index label) -> double {
      if (link_ == Link::logistic) return label == 1 ? scores_[row] : 0;
      return scores_[label * stride_ + row];
    };
    const Index classes = link_ == Link::logistic ? 2 : outputs();
    double highest = -infinity;
    for (Index label = 0; label < classes; ++label) highest = std::max(highest, score(label));
    double total = 0;
    for (Index label = 0; label < classes; ++label) total += std::exp(score(label) - highest);
    return highest + std::log(total) - score(static_cast<Index>(targets_[row]));
  }

  std::vector<float> probabilities_;
};

}  // namespace

std::unique_ptr<Objective> Objective::of(const TrainingSet& training) {
  using Family = LossObjective::Family;
  const Rows& rows = training.rows;
  if (rows.class_count() > 0) return std::make_unique<LogLoss>(rows);
  const auto [family, parameter] = training.loss ? training.loss->objective() : LossObjective{};
  if (family == Family::quantile && parameter > 0 && parameter < 1)
    return std::make_unique<PinballLoss>(rows, parameter);
  if (family == Family::huber && parameter > 0) return std::make_unique<HuberLoss>(rows, parameter);
  if (family == Family::poisson || family == Family::gamma)
    return std::make_unique<Deviance>(rows, family == Family::gamma);
  return std::make_unique<SquaredError>(rows);
}

Objective::Objective(const Rows& rows, Link link, Index outputs)
    : link_(link),
      stride_(whole_vectors(rows.count())),
      scores_(outputs * stride_),
      weights_(relative_weights(rows)),
      derivatives_(rows.count()) {}

void Objective::set_targets(const Rows& rows, double origin, double unit) {
  targets_.reserve(rows.count());
  for (const double target : rows.targets)
    targets_.push_back(static_cast<float>(std::clamp((target - origin) / unit, -1e15, 1e15)));
}

double Objective::newton_step(std::span<const Row> rows, double lambda) const {
  double gradient = 0;
  double hessian = lambda;
  for (const Row row : rows) {
    gradient += derivatives_[row].gradient;
    hessian += derivatives_[row].hessian;
  }
  return -gradient / std::max(hessian, 1e-100);
}

void Objective::take_step(Index output, std::span<const Row> rows, double step) {
  float* const scores = &scores_[output * stride_];
  for (const Row row : rows) scores[row] += static_cast<float>(step);
}

double Objective::loss(std::span<const Row> rows) const {
  double sum = 0;
  for (const Row row : rows) sum += weights_[row] * row_loss(row);
  return sum;
}

}  // namespace foldwise::trees
