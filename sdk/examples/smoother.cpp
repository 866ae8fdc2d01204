// A whole model: Nadaraya and Watson's kernel smoother, which predicts a distance-weighted mean of the targets.
#include <algorithm>
#include <cmath>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct Smoothed : Fitted {
  Smoothed(const TrainingSet& training, double bandwidth)
      : features(training.features.values,
                 training.features.values + training.features.rows * training.features.columns),
        targets(training.rows.targets.begin(), training.rows.targets.end()),
        width(bandwidth) {}

  void predict(const Matrix& test, const PredictionBuffers& out, const Context& context) override {
    const Matrix known{features.data(), std::ssize(targets), test.columns};
    context.parallel_for(test.rows, [&](Index row) {
      context.throw_if_cancelled();
      std::vector<double> weights(known.rows);
      for (Index other = 0; other < known.rows; ++other) {
        for (Index column = 0; column < test.columns; ++column)
          weights[other] += std::pow(test(row, column) - known(other, column), 2);
      }
      // Distances are taken from the nearest row's, so that the weights cannot all underflow.
      const double nearest = *std::min_element(weights.begin(), weights.end());
      for (double& weight : weights) weight = std::exp((nearest - weight) / (2 * width * width));
      out.values[row] = Rows{.targets = targets, .weights = weights}.mean(targets);
    });
  }

  std::vector<double> features;
  std::vector<double> targets;
  double width;
};

struct Smoother : Model {
  static Description describe() {
    return {.name = "example.smoother",
            .summary = "A Gaussian kernel smoother",
            .capabilities = can::regression,
            .parameters = {{.name = "width",
                            .summary = "The kernel's standard deviation",
                            .range = above(0),
                            .default_search = "0.1..3@6log",
                            .simpler = Simpler::higher}}};
  }

  explicit Smoother(const Setting& setting) : width(setting.real("width")) {}

  std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    return std::make_unique<Smoothed>(training, width);
  }

  double width;
};

FOLDWISE_PLUGIN(Smoother)
