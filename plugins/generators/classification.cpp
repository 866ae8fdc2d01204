#include "classification.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

namespace foldwise::generators {
namespace {

constexpr std::array<Point, 2> class_means{{{1, 0}, {0, 1}}};

Point scatter(const Point& centre, double variance, Random& random) {
  Point point = centre;
  for (double& coordinate : point) coordinate += std::sqrt(variance) * random.normal();
  return point;
}

Centres draw_centres(std::uint64_t seed) {
  // A sample drawn with the same seed must not repeat the numbers that placed the centres.
  Random random(Random(seed).bits());
  Centres centres;
  for (const Index label : {0, 1}) {
    for (int centre = 0; centre < 10; ++centre) centres[label].push_back(scatter(class_means[label], 1, random));
  }
  return centres;
}

}  // namespace

void Blobs::draw(std::span<double> features, std::span<double> targets, const Context& context) const {
  Random random(context.seed());
  for (Index row = 0; row < std::ssize(targets); ++row) {
    context.throw_if_cancelled();
    const Index label = random.uniform() < share_ ? 1 : 0;
    const Point point = scatter(centres_[label][random.below(std::ssize(centres_[label]))], variance_, random);
    std::copy(point.begin(), point.end(), features.begin() + 2 * row);
    targets[row] = static_cast<double>(label);
  }
}

void Blobs::truth(const Matrix& features, std::span<double> probabilities, const Context& context) const {
  for (Index row = 0; row < features.rows; ++row) {
    context.throw_if_cancelled();
    const double log_odds =
        std::log(share_ / (1 - share_)) + log_density(1, features.row(row)) - log_density(0, features.row(row));
    probabilities[2 * row] = 1 / (1 + std::exp(log_odds));
    probabilities[2 * row + 1] = 1 / (1 + std::exp(-log_odds));
  }
}

Blobs::Blobs(Centres centres, double variance, double share)
    : centres_(std::move(centres)), variance_(variance), share_(share) {}

/// The log density of a class, up to a constant. The largest term is factored out, so that far points do not underflow.
double Blobs::log_density(Index label, std::span<const double> at) const {
  const auto exponent = [&](const Point& centre) {
    return -(std::pow(at[0] - centre[0], 2) + std::pow(at[1] - centre[1], 2)) / (2 * variance_);
  };
  double largest = -infinity;
  for (const Point& centre : centres_[label]) largest = std::max(largest, exponent(centre));
  double sum = 0;
  for (const Point& centre : centres_[label]) sum += std::exp(exponent(centre) - largest);
  return largest + std::log(sum);
}

Description Gaussians::describe() {
  return {
      .name = "gaussians",
      .summary = "Two Gaussian classes; the best boundary is a line",
      .details = "Class 0 is N((1, 0), I) and class 1 is N((0, 1), I). With equal shares the Bayes risk is 0.23975.",
      .parameters = {{.name = "share",
                      .summary = "The probability of class 1",
                      .range = strictly_between(0, 1),
                      .default_value = "0.5"}}};
}

Gaussians::Gaussians(const Setting& setting)
    : Blobs({std::vector{class_means[0]}, std::vector{class_means[1]}}, 1, setting.real("share")) {}

Description Mixture::describe() {
  return {.name = "mixture",
          .summary = "Two classes of ten tight clusters each; the best boundary is curved",
          .details =
              "Ten centres are drawn once from each class of gaussians. A row is a random centre of its class plus "
              "N(0, I / 5) (Hastie, Tibshirani and Friedman 2009, section 2.3).",
          .parameters = {
              {.name = "seed",
               .summary = "Chooses the centres, and so the distribution; the default has a clearly curved boundary",
               .type = ParameterType::integer,
               .range = at_least(0),
               .default_value = "6"}}};
}

Mixture::Mixture(const Setting& setting) : Blobs(draw_centres(setting.integer("seed")), 0.2) {}

}  // namespace foldwise::generators
