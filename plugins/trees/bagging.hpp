// The fits of `tree` and `forest`.
#pragma once

#include <optional>

#include "binned_table.hpp"
#include "ensemble.hpp"

namespace foldwise::trees {

struct TreeOptions {
  std::optional<Index> depth{};
  Index leaf = 1;

  bool operator==(const TreeOptions&) const = default;
};

/// An option that is absent gets a default from the shape of the data.
struct ForestOptions {
  std::optional<double> features{};
  std::optional<Index> leaf{};
  bool extra = false;

  bool operator==(const ForestOptions&) const = default;
};

/// One tree on all the rows and columns. Every size is 1.
Growth grow(const TreeOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context);

/// A random forest (Breiman 2001), or extremely randomized trees (Geurts, Ernst and Wehenkel 2006). `sizes` are numbers
/// of trees, ascending.
Growth grow(const ForestOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context);

}  // namespace foldwise::trees
