#include "bagging.hpp"

#include <cmath>

#include "column_draw.hpp"
#include "depthwise.hpp"
#include "weights.hpp"

namespace foldwise::trees {
namespace {

constexpr Index any_depth = std::numeric_limits<Index>::max();
/// A thread grows this many trees in one workspace.
constexpr Index trees_in_a_batch = 4;
/// Beyond this many rows the default `leaf` grows with them, so that the size of a tree does not.
constexpr Index rows_for_leaf_of_one = 25'000;

Link link_for(const Rows& rows) { return rows.class_count() > 0 ? Link::votes : Link::mean; }

DepthwiseRules forest_rules(const ForestOptions& options, const Rows& rows, const BinnedTable& table) {
  const bool classes = rows.class_count() > 0;
  const Index columns = std::ssize(table.varying_columns());
  const double usual_share = classes ? 1 / std::sqrt(std::max<double>(columns, 1)) : 0.5;
  return {
      .depth = any_depth,
      .columns = share_of(columns, options.features.value_or(usual_share)),
      .split = {.fewest_rows = options.leaf.value_or((rows.count() + rows_for_leaf_of_one - 1) / rows_for_leaf_of_one),
                .random_cuts = options.extra,
                .level_smoothing = 5,
                .fewest_level_rows = 4}};
}

/// Draws as many rows as there are, with replacement. A row's weight is multiplied by the times that it was drawn.
std::vector<float> bootstrap(std::span<const float> weights, std::span<const Row> rows, Random& random) {
  std::vector<float> drawn(weights.size());
  for (std::size_t draw = 0; draw < rows.size(); ++draw) {
    const Row row = rows[random.below(std::ssize(rows))];
    drawn[row] += weights[row];
  }
  return drawn;
}

/// The sums that a forest starts from. For classes that is one extra vote, split by the class shares with add-one
/// smoothing, which keeps every probability above 0. For numbers it is 0.
std::vector<double> prior_vote(const Rows& rows) {
  if (rows.class_count() == 0) return {0};
  std::vector<double> vote = rows.class_shares();
  const auto count = static_cast<double>(rows.count());
  for (double& share : vote) share = (share * count + 1) / (count + static_cast<double>(rows.class_count()));
  return vote;
}

}  // namespace

Growth grow(const TreeOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context) {
  const Rows& rows = training.rows;
  const DepthwiseRules rules{.depth = options.depth.value_or(any_depth),
                             .columns = std::ssize(table.varying_columns()),
                             .in_order = true,
                             .split = {.fewest_rows = options.leaf}};
  Random unused(0);
  std::vector<Tree> trees;
  trees.push_back(DepthwiseGrower(table, rows, rules, unused).grow(relative_weights(rows), context));
  return {{link_for(rows), std::vector<double>(std::max<Index>(rows.class_count(), 1)), std::move(trees)},
          {sizes.begin(), sizes.end()}};
}

Growth grow(const ForestOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context) {
  const Rows& rows = training.rows;
  const DepthwiseRules rules = forest_rules(options, rows, table);
  const std::vector<float> weights = relative_weights(rows);
  const std::vector<Row> counted = rows_with_weight(weights);
  std::vector<Tree> trees(sizes.back());
  context.parallel_for((std::ssize(trees) + trees_in_a_batch - 1) / trees_in_a_batch, [&](Index batch) {
    Random random(Random(context.seed() + batch).bits());
    DepthwiseGrower grower(table, rows, rules, random);
    for (Index tree = batch * trees_in_a_batch; tree < std::min(std::ssize(trees), (batch + 1) * trees_in_a_batch);
         ++tree)
      trees[tree] = grower.grow(options.extra ? weights : bootstrap(weights, counted, random), context);
    if (batch == 0 && trees.size() > 1) {
      context.require_memory(trees[0].bytes() * static_cast<double>(trees.size()), "The forest",
                             "Lower trees or raise leaf.");
    }
  });
  return {{link_for(rows), prior_vote(rows), std::move(trees)}, {sizes.begin(), sizes.end()}};
}

}  // namespace foldwise::trees
