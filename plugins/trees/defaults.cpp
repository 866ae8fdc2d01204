#include "defaults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "../numerics/effort.hpp"

namespace foldwise::trees {
namespace {

using numerics::by_effort;

/// A setting of `boost`, with the share of the columns and the rate that suit a narrow table of two classes.
struct TreeKind {
  Index leaves = 0;
  Index leaf = 0;
  double features = 0;
  const char* extra = "";
  double rate = 0;
};

/// Small trees suit noisy targets and large ones suit interactions. Random thresholds suit smooth effects.
std::vector<TreeKind> kinds_to_try(const DataSummary& data) {
  std::vector<TreeKind> kinds{{4, 4, 0.75, "yes", 0.08}, {8, 10, 0.3, "no", 0.04}, {32, 4, 0.6, "yes", 0.04}};
  const bool is_thorough = data.effort > FW_EFFORT_NORMAL;
  if (data.rows >= 1'000 || is_thorough) kinds.push_back({64, 3, 0.8, "no", 0.04});
  if (is_thorough)
    kinds.insert(kinds.end(), {{4, 2, 0.6, "no", 0.08}, {16, 2, 0.5, "no", 0.04}, {128, 2, 0.9, "yes", 0.04}});
  return kinds;
}

/// A factor by which the rates are multiplied and the rounds divided. With many classes a round grows many trees, so
/// such a problem gets fewer and longer steps.
double pace_of(const DataSummary& data) {
  const double for_classes = std::clamp(std::round(std::sqrt(static_cast<double>(data.class_count) / 2)), 1.0, 3.0);
  return std::min(for_classes * by_effort(data, 2.0, 1.0, 0.5), 4.0);
}

/// The numbers of rounds to score, each about 1.5 times the last. With more rows, more trees fit before overfitting.
Indices rounds_to_try(const DataSummary& data, double pace) {
  const double most =
      std::clamp(20 * std::sqrt(static_cast<double>(data.rows)), 200.0, by_effort(data, 1e3, 1.4e3, 2e3));
  Indices rounds;
  for (const Index count : {10, 20, 30, 50, 75, 100, 150, 200, 300, 450, 650, 1000, 1400, 2000, 2800, 4000}) {
    if (static_cast<double>(count) * pace <= most) rounds.push_back(count);
  }
  return rounds;
}

}  // namespace

/// The gain from more trees falls with their number, while the cost of each grows with the rows.
Index forest_size(const DataSummary& data) { return (data.rows < 2'000 ? 2 : 1) * by_effort(data, 50, 100, 500); }

std::vector<std::string> boost_portfolio(const DataSummary& data) {
  const double pace = pace_of(data);
  const Indices rounds = rounds_to_try(data, pace);
  // Beyond 100 columns, the number that a tree draws grows only with their square root, and so does its cost.
  const double thinning = std::sqrt(100 / std::max<double>(data.columns, 100));
  std::vector<std::string> entries;
  for (const TreeKind& kind : kinds_to_try(data)) {
    entries.push_back(fmt::format("leaves={}:leaf={}:features={:.2g}:extra={}:rate={:.2g}:trees={}", kind.leaves,
                                  kind.leaf, kind.features * thinning, kind.extra, kind.rate * pace,
                                  fmt::join(rounds, ",")));
  }
  return entries;
}

}  // namespace foldwise::trees
