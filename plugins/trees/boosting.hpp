// The fit of `boost`.
#pragma once

#include "binned_table.hpp"
#include "ensemble.hpp"

namespace foldwise::trees {

/// The parameters of `boost`, except for `trees`.
struct BoostOptions {
  double rate = 0;
  Index leaves = 0;
  Index leaf = 0;
  double features = 1;
  double rows = 1;
  double lambda = 0;
  bool extra = false;
  Index patience = 0;

  bool operator==(const BoostOptions&) const = default;
};

/// Gradient boosting (Friedman 2001). `sizes` are numbers of rounds, ascending. A round adds one tree, or one for each
/// of three or more classes.
Growth grow(const BoostOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context);

}  // namespace foldwise::trees
