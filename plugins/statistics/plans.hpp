// What kind of splits a design has, and how a method comes by those that it needs.
#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::statistics {

Index distinct_training_count(const Split& split, Index row_count);

/// Whether some split trains on a row more than once.
bool is_bootstrap(const Design& design);

/// K, if the splits are one or more runs of K-fold cross-validation, each after the other; else 0.
Index fold_count(const Design& design);

/// Whether the splits train on the past and test on what follows, by the rows' times or else by their order.
bool is_forward_in_time(const Design& design);

void warn_if_forward_in_time(const Design& design, const Context& context);

/// Throws InvalidInput, naming `method`, for a per-set loss.
void require_row_losses(const Design& design, std::string_view method, std::string_view alternative);

struct Need {
  std::string_view method;
  std::string_view splits;  ///< What it needs, in words.
  std::string spec;         ///< A splitter that gives it.
};

/// Draws what is needed; or throws InvalidInput if the user chose other splits.
Splits draw_instead(const Design& design, const Need& need, const Context& context);

// Plans, as Planner::plan returns them.

Splits plan_one_test_set(const Design& design, std::string_view method, const Context& context);

/// Two splits or more.
Splits plan_resampling(const Design& design, std::string_view method, const Context& context);

/// At least `fewest` splits that test no row twice. Of the host's repeated folds it keeps the first run, so that
/// estimator and comparison judge the same fits.
Splits plan_one_run(const Design& design, std::string_view method, Index fewest, const Context& context);

}  // namespace foldwise::statistics
