#pragma once

#include <optional>

#include "leafwise.hpp"

namespace foldwise::trees {

/// The random subsample of rows that each boosted tree learns from (Friedman 2002).
class RowSample {
 public:
  /// With a `split`, only its training rows are ever drawn. Rows of the weight 0 take no part at all.
  RowSample(std::span<const float> weights, const std::optional<Split>& split);

  [[nodiscard]] bool can_learn() const { return !candidates_.empty(); }
  [[nodiscard]] std::span<const Row> held_out() const { return held_out_; }

  /// Takes each row with the probability `share`, or all of them if that would take none. The root that it gives
  /// lasts until the next call.
  Leaf draw(double share, std::uint64_t seed);

 private:
  std::vector<Row> candidates_;
  std::vector<Row> held_out_;
  std::vector<Row> order_;  ///< The drawn rows, the other candidates, and the held-out rows.
};

}  // namespace foldwise::trees
