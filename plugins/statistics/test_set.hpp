// Spreads that come from the tested rows, all splits taken as one test set. They hold for weights and groups.
#pragma once

#include "spread.hpp"

namespace foldwise::statistics {

/// The mean row loss, with variance sum (l - mean)^2 / (T (T - 1)) or its sandwich form.
Spread row_spread(const Quantity& quantity, const TestedRows& tested);

/// A two-class AUC, by DeLong, DeLong and Clarke-Pearson (1988); for groups, in the manner of Obuchowski (1997).
Spread delong_spread(const Quantity& quantity, const TestedRows& tested);

/// The variance of a two-class AUC from the class sizes alone: Hanley and McNeil's (1982), in Newcombe's (2006) form.
double auc_variance(double auc, double positives, double negatives);

/// Any score, from a bootstrap of the clusters that is seeded by the context and paired between two models.
Spread bootstrap_spread(const Quantity& quantity, const TestedRows& tested, const Context& context);

/// Whichever of these suits the loss.
Spread test_set_spread(const Quantity& quantity, const Context& context);

}  // namespace foldwise::statistics
