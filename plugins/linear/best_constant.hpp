// The prediction with the least loss on some rows, among those that are the same for every row.
#pragma once

#include <foldwise/loss.hpp>

namespace foldwise::linear {

/// The constant that minimizes the loss, such as the median for the absolute loss. `mean` is the targets' mean.
double best_number(const LossHandle& loss, const Rows& rows, double mean, const Context& context);

/// The label and the score that a constant classifier predicts. Its probabilities are always the class shares.
struct ConstantDecision {
  double label = 0;
  double score = 0;  ///< Of two classes; unused with more.
};

/// Starts from the `usual` decision, and changes the label or the score where that lowers the loss. The shares stay the
/// probabilities, since they minimize every proper scoring rule.
ConstantDecision best_decision(const LossHandle& loss, const Rows& rows, ConstantDecision usual,
                               const Context& context);

}  // namespace foldwise::linear
