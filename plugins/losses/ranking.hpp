// Scores of the order in which a model puts the rows.
#pragma once

#include <foldwise/loss.hpp>

namespace foldwise::losses {

inline constexpr Capabilities ranking_score = can::classification | can::scores | can::weights | can::higher_is_better;

class Auc final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "auc",
            .summary = "The area under the ROC curve",
            .details =
                "The chance that a positive row scores above a negative one, a tie counting half. It is never flipped, "
                "so it can be below 0.5. For more than two classes, the mean of each against the rest.",
            .capabilities = ranking_score | can::auc};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }
  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override;
};

class AveragePrecision final : public SetLoss {
 public:
  static Description describe() {
    return {.name = "average-precision",
            .summary = "The area under the steps of the precision-recall curve",
            .details =
                "The sum, over the distinct scores, of the precision there times the rise in recall; nothing is "
                "interpolated. For more than two classes, the mean of each against the rest. Undefined without both "
                "positive and negative rows.",
            .capabilities = ranking_score};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }
  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override;
};

}  // namespace foldwise::losses
