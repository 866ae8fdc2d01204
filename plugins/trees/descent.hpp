#pragma once

#include <foldwise/context.hpp>

#include "tree.hpp"

namespace foldwise::trees {

/// Adds the leaf that each row reaches in each tree to that row's sums, of which every row has equally many. The trees
/// are added in their order, so that adding them in several calls gives the same bits as adding them in one.
void add_leaves(std::span<const Tree> trees, const Matrix& features, std::span<double> sums, const Context& context);

}  // namespace foldwise::trees
