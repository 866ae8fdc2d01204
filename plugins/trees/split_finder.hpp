#pragma once

#include <foldwise/random.hpp>
#include <optional>

#include "bin_split.hpp"
#include "class_table.hpp"
#include "histogram_plan.hpp"
#include "level_order.hpp"

namespace foldwise::trees {

struct SplitRules {
  Index fewest_rows = 1;      ///< On each side.
  double lambda = 0;          ///< In the unit of the hessian of a Derivative.
  bool random_cuts = false;   ///< Tries one cut of a column, drawn at random, in place of all of them.
  float level_smoothing = 0;  ///< LevelSmoothing::hessian, in units of the node's mean hessian per row.
  std::int32_t fewest_level_rows = 1;
};

/// Finds the split that lowers the loss most. With G and H the summed gradients and hessians of a node, the best
/// constant lowers a second-order model of its loss by G^2 / (H + lambda) / 2 (Chen and Guestrin 2016), so that
///
///     gain = G_L^2 / (H_L + lambda) + G_R^2 / (H_R + lambda) - G^2 / (H + lambda).
///
/// With lambda = 0 and the weights as hessians, that is the fall in the squared error, or for two classes in half the
/// Gini impurity. If the node has gaps, every cut is tried with them on either side.
class SplitFinder {
 public:
  SplitFinder(const BinnedTable& table, const SplitRules& rules, Random& random);

  /// Sets the scale of the histograms that follow. If `classes` is not null, the gains come from that table.
  void start(const Scale& scale, ClassTable* classes = nullptr);

  /// Replaces `best` if the column has a split of a higher gain.
  void improve(BinSplit& best, Index column, const RunningSums& sums);

  /// The same for all the columns of a histogram.
  void improve(BinSplit& best, const HistogramPlan& plan, const RunningSums& histogram);

 private:
  struct Cut {
    Index position = 0;  ///< The last one on the left.
    float gain = 0;
  };

  /// The cuts of one order of the bins.
  struct Scan {
    const RunningSums& sums;
    bool gaps_go_right = false;  ///< If so, position 0, which holds the gaps, counts on the right side.
    float smoothing = 0;         ///< Added to each side's hessian, to shrink it towards the node's value.

    [[nodiscard]] Sums moved() const { return gaps_go_right ? sums.up_to(0) : Sums{}; }
  };

  void improve_by_threshold(BinSplit& best, Index column, const Scan& scan);
  void set_threshold(BinSplit& best, Index column, const Scan& scan, Cut cut) const;
  void improve_by_levels(BinSplit& best, Index column, const RunningSums& sums);
  std::optional<Cut> best_cut(const Scan& scan, float gain_to_beat);
  std::optional<Cut> random_cut(const Scan& scan, float gain_to_beat);
  std::optional<Cut> cut_above(const Scan& scan, float gain_to_beat);

  const BinnedTable& table_;
  SplitRules rules_;
  Random& random_;
  std::int32_t fewest_rows_;
  float lambda_ = 0;
  ClassTable* classes_ = nullptr;
  LevelOrder level_order_;
  std::vector<float> gains_;
};

}  // namespace foldwise::trees
