#include "boosting.hpp"

#include "column_draw.hpp"
#include "leafwise.hpp"
#include "objective.hpp"
#include "row_sample.hpp"

namespace foldwise::trees {
namespace {

LeafwiseRules boosting_rules(const BoostOptions& options, const BinnedTable& table) {
  return {.leaves = options.leaves,
          .columns = share_of(std::ssize(table.varying_columns()), options.features),
          .split = {.fewest_rows = options.leaf,
                    .lambda = options.lambda,
                    .random_cuts = options.extra,
                    .level_smoothing = 30,
                    .fewest_level_rows = 5}};
}

/// The boosting loop.
class Booster {
 public:
  /// No tree learns from the test rows of `held_out`, but their scores are updated.
  Booster(const BoostOptions& options, const TrainingSet& training, const BinnedTable& table, const Context& context,
          const std::optional<Split>& held_out = std::nullopt)
      : options_(options),
        context_(context),
        random_(context.seed()),
        objective_(Objective::of(training)),
        sample_(objective_->weights(), held_out),
        grower_(table, training.rows.count(), boosting_rules(options, table), random_),
        builder_(table) {}

  void add_round() {
    objective_->start_round();
    for (Index output = 0; output < std::ssize(objective_->start()); ++output) add_tree(output);
  }

  [[nodiscard]] double held_out_loss() const { return objective_->loss(sample_.held_out()); }
  [[nodiscard]] bool can_be_judged() const { return !sample_.held_out().empty() && sample_.can_learn(); }
  Ensemble finish() && { return {objective_->link(), objective_->start(), std::move(trees_)}; }

 private:
  void add_tree(Index output) {
    context_.throw_if_cancelled();
    const Leaf root = sample_.draw(options_.rows, random_.bits());
    for (const Leaf& leaf : grower_.grow(root, objective_->differentiate(output), builder_)) {
      const double step = options_.rate * objective_->best_step(leaf.rows, options_.lambda);
      objective_->take_step(output, leaf.rows, step);
      objective_->take_step(output, leaf.other_rows, step);
      builder_.start_leaf(leaf.place);
      builder_.add_term(output, step * objective_->unit());
    }
    trees_.push_back(builder_.finish());
  }

  BoostOptions options_;
  const Context& context_;
  Random random_;
  std::unique_ptr<Objective> objective_;
  RowSample sample_;
  LeafwiseGrower grower_;
  TreeBuilder builder_;
  std::vector<Tree> trees_;
};

/// The host keeps groups together, and holds out the latest rows if they have times.
std::optional<Split> stopping_split(const Rows& rows, const Context& context) {
  try {
    return context.split("holdout:test=0.2", context.seed(), rows).at(0);
  } catch (const InvalidInput&) {
    return std::nullopt;
  }
}

/// For each of `sizes`, the round up to it with the lowest loss on held-out rows. The trial ends once `patience` rounds
/// in a row have not lowered that loss.
Indices best_rounds(const BoostOptions& options, std::span<const Index> sizes, const TrainingSet& training,
                    const BinnedTable& table, const Context& context) {
  Booster trial(options, training, table, context, stopping_split(training.rows, context));
  if (!trial.can_be_judged()) {
    context.warn("boost: the rows could not be split for early stopping, so every tree was grown");
    return {sizes.begin(), sizes.end()};
  }
  Indices rounds;
  Index round = 0;
  Index best_round = 0;
  double lowest_loss = infinity;
  for (const Index size : sizes) {
    while (round < size && round - best_round < options.patience) {
      trial.add_round();
      ++round;
      if (const double loss = trial.held_out_loss(); loss < lowest_loss || round == 1) {
        lowest_loss = loss;
        best_round = round;
      }
    }
    rounds.push_back(best_round);
  }
  return rounds;
}

}  // namespace

Growth grow(const BoostOptions& options, std::span<const Index> sizes, const TrainingSet& training,
            const BinnedTable& table, const Context& context) {
  context.require_memory(LeafwiseGrower::histogram_bytes(table, training.rows.count(), boosting_rules(options, table)),
                         "Keeping a histogram for each leaf of boost", "Lower leaves or features.");
  Indices rounds(sizes.begin(), sizes.end());
  if (options.patience > 0) rounds = best_rounds(options, sizes, training, table, context);
  Booster booster(options, training, table, context);
  for (Index round = 0; round < rounds.back(); ++round) booster.add_round();
  const Index trees_in_a_round = std::max<Index>(scores_per_row(training.rows.class_count()), 1);
  for (Index& count : rounds) count *= trees_in_a_round;
  return {std::move(booster).finish(), std::move(rounds)};
}

}  // namespace foldwise::trees
