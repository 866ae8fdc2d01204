#include "plans.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace foldwise::statistics {
namespace {

/// How many rows the splits test; 0 if they test one twice.
Index disjoint_test_count(std::span<const Split> splits, Index row_count) {
  std::vector<char> tested(row_count);
  Index count = 0;
  for (const Split& split : splits) {
    for (const Index row : split.test) {
      if (tested[row]++ != 0) return 0;
    }
    count += std::ssize(split.test);
  }
  return count;
}

std::span<const Split> first_run(std::span<const Split> splits) {
  const auto is_later = [&](const Split& split) { return split.tag != splits.front().tag; };
  return {splits.begin(), std::find_if(splits.begin(), splits.end(), is_later)};
}

std::string usual_folds(const Design& design) { return design.rows.times.empty() ? "kfold:k=10" : "timeseries:k=5"; }

}  // namespace

Index distinct_training_count(const Split& split, Index row_count) {
  if (!split.training) return split.training_count(row_count);
  std::vector<char> trained(row_count);
  for (const Index row : *split.training) trained[row] = 1;
  return std::count(trained.begin(), trained.end(), 1);
}

bool is_bootstrap(const Design& design) {
  const Index rows = design.rows.count();
  return std::any_of(design.splits.begin(), design.splits.end(), [&](const Split& split) {
    return distinct_training_count(split, rows) < split.training_count(rows);
  });
}

Index fold_count(const Design& design) {
  const Index rows = design.rows.count();
  const Index folds = std::ssize(first_run(design.splits));
  if (folds < 2 || std::ssize(design.splits) % folds != 0) return 0;
  for (Index first = 0; first < std::ssize(design.splits); first += folds) {
    if (disjoint_test_count(design.splits.subspan(first, folds), rows) != rows) return 0;
  }
  const auto trains_on_rest = [&](const Split& split) {
    return split.training_count(rows) + std::ssize(split.test) == rows;
  };
  return std::all_of(design.splits.begin(), design.splits.end(), trains_on_rest) ? folds : 0;
}

bool is_forward_in_time(const Design& design) {
  const auto trains_on_earlier_rows = [&](const Split& split) {
    const Indices training = split.training_rows(design.rows.count());
    return split.auxiliary || (!training.empty() && training.back() < split.test.front());
  };
  const bool in_file_order =
      design.splits.front().training && std::ranges::all_of(design.splits, trains_on_earlier_rows);
  return !design.rows.times.empty() || (in_file_order && !is_bootstrap(design));
}

void warn_if_forward_in_time(const Design& design, const Context& context) {
  if (design.splits.size() == 1 || !is_forward_in_time(design)) return;
  context.warn(
      "On time splits this method is a rough guide, since it assumes that nothing drifts. The defaults do not.");
}

void require_row_losses(const Design& design, std::string_view method, std::string_view alternative) {
  if (!design.loss.has(can::per_set)) return;
  throw InvalidInput(fmt::format("{} needs a loss for each row, but {} scores a whole set. Use {}, or another --loss.",
                                 method, design.loss.name(), alternative));
}

Splits draw_instead(const Design& design, const Need& need, const Context& context) {
  if (!design.splits_given) return context.split(need.spec, context.seed(), design.rows);
  throw InvalidInput(fmt::format("{} needs {}. Use --split {}, or a method that suits the {}, such as the default.",
                                 need.method, need.splits, need.spec,
                                 design.splits.size() == 1 ? "one test set given" : "splits given"));
}

Splits plan_one_test_set(const Design& design, std::string_view method, const Context& context) {
  if (design.splits.size() == 1) return {};
  return draw_instead(design, {method, "a single test set", "holdout"}, context);
}

Splits plan_resampling(const Design& design, std::string_view method, const Context& context) {
  if (design.splits.size() > 1) return {};
  return draw_instead(design, {method, "at least two splits", usual_folds(design)}, context);
}

Splits plan_one_run(const Design& design, std::string_view method, Index fewest, const Context& context) {
  const auto suits = [&](std::span<const Split> splits) {
    return std::ssize(splits) >= fewest && disjoint_test_count(splits, design.rows.count()) > 0;
  };
  if (suits(design.splits)) return {};
  const std::span<const Split> run = first_run(design.splits);
  if (!design.splits_given && suits(run)) return {run.begin(), run.end()};
  const std::string_view wanted = std::ssize(design.splits) < fewest
                                      ? "at least two splits"
                                      : "splits that test no row twice, as it takes them to be independent";
  return draw_instead(design, {method, wanted, usual_folds(design)}, context);
}

}  // namespace foldwise::statistics
