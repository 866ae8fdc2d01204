#pragma once

#include <optional>

#include "network.hpp"

namespace foldwise::nn {

struct Options {
  InputOptions inputs{};
  Indices hidden{};
  double lambda = 0;
  double rate = 0;
  std::optional<Index> epochs{};
  std::optional<Index> batch{};
  Index patience = 0;
};

/// An epoch is cut into batches whose sizes differ by at most one.
struct Schedule {
  Index batches = 0;
  Index epochs = 0;

  static Schedule of(const Options& options, Index rows);
};

/// Minimizes (sum of weight * loss + lambda |w|^2 / 2) / (sum of weights) by Adam on shuffled batches, at a learning
/// rate that falls linearly to 0. With `patience`, a tenth of the rows is held out; training stops after that many
/// epochs without a gain on them, and the best epoch's weights are returned.
Network train(const Options& options, const TrainingSet& training, const Context& context);

}  // namespace foldwise::nn
