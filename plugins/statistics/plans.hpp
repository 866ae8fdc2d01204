// Recognizes the kind of splits in a design, and draws other splits for a method that cannot use them.
#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::statistics {

Index distinct_training_count(const Split& split, Index row_count);

/// Whether some split trains on a row more than once.
bool is_bootstrap(const Design& design);

/// K, if the splits are one or more consecutive runs of K-fold cross-validation, and otherwise 0.
Index fold_count(const Design& design);

/// Whether the splits train on the past and test on what follows, by the rows' times or else by their order.
bool is_forward_in_time(const Design& design);

void warn_if_forward_in_time(const Design& design, const Context& context);

/// Throws InvalidInput, naming `method`, for a per-set loss.
void require_row_losses(const Design& design, std::string_view method, std::string_view alternative);

struct Need {
  std::string_view method;
  std::string_view splits;  ///< The splits that it needs, in words for a message.
  std::string spec;         ///< A splitter that draws such splits.
};

/// Draws the splits that a method needs in place of the default ones. Throws InvalidInput if the user chose the splits.
Splits draw_instead(const Design& design, const Need& need, const Context& context);

// The functions below implement Planner::plan. An empty result keeps the design's own splits.

Splits plan_one_test_set(const Design& design, std::string_view method, const Context& context);

/// Two splits or more.
Splits plan_resampling(const Design& design, std::string_view method, const Context& context);

/// At least `fewest` splits that test no row twice. If the default splits are repeated folds, it keeps their first run,
/// so that the estimator and the comparison judge the same fits.
Splits plan_one_run(const Design& design, std::string_view method, Index fewest, const Context& context);

}  // namespace foldwise::statistics
