#pragma once

#include <optional>

#include "network.hpp"

namespace foldwise::nn {

struct Options {
  Indices hidden{};
  double lambda = 0;
  double rate = 0;
  std::optional<Index> epochs{};
  std::optional<Index> batch{};
  Index patience = 0;
};

/// Minimizes (sum of weight * loss + lambda |w|^2 / 2) / (sum of weights) by Adam on shuffled batches, at a learning
/// rate that falls linearly to 0. With `patience`, a tenth of the rows is held out; training stops after that many
/// epochs without a gain on them, and the best epoch's weights are returned.
Network train(const Options& options, const TrainingSet& training, const Context& context);

}  // namespace foldwise::nn
