#include "split_finder.hpp"

#include <algorithm>
#include <bit>

namespace foldwise::trees {
namespace {

/// No count of rows reaches this, and it can be added to one without overflow.
constexpr Index more_than_all_rows = 1 << 30;
/// A cap that keeps the products in Gain finite. It is a million times the scaled hessian of all the rows.
constexpr double largest_lambda = 0x1p50;

/// The gain of a cut, rearranged so that single precision loses nothing to cancellation. With v = G / (H + lambda),
/// and D = G_side - v (H_side + lambda) for each side,
///
///     gain = D_L^2 / (H_L + lambda) + D_R^2 / (H_R + lambda) - lambda v^2,   and   D_L + D_R = -lambda v.
///
/// The last term of the gain is the same for every cut of the node.
class Gain {
 public:
  Gain(Sums total, Sums moved, float lambda, float smoothing)
      : moved_(moved),
        total_hessian_(total.hessian),
        value_(static_cast<float>(total.gradient) / (static_cast<float>(total.hessian) + lambda)),
        pull_(lambda * value_),
        added_hessian_(lambda + smoothing) {}

  [[nodiscard]] float penalty() const { return pull_ * value_; }

  /// Of the cuts at a vector of positions, without the penalty.
  [[nodiscard]] Floats at(const RunningSums& sums, Index first) const {
    const Integers hessians = load(sums.hessians + first) - moved_.hessian;
    return of(xsimd::to_float(load(sums.gradients + first) - moved_.gradient), xsimd::to_float(hessians),
              xsimd::to_float(total_hessian_ - hessians));
  }

  [[nodiscard]] float at(Sums left) const {
    const std::int32_t hessian = left.hessian - moved_.hessian;
    return of<float>(left.gradient - moved_.gradient, hessian, total_hessian_ - hessian);
  }

 private:
  template <class Real>
  [[nodiscard]] Real of(Real left_gradient, Real left_hessian, Real right_hessian) const {
    const Real right_excess = value_ * left_hessian - left_gradient;
    const Real left_excess = right_excess + pull_;
    const Real left = left_hessian + added_hessian_;
    const Real right = right_hessian + added_hessian_;
    return (left_excess * left_excess * right + right_excess * right_excess * left) / (left * right);
  }

  Sums moved_;
  std::int32_t total_hessian_;
  float value_;
  float pull_;
  float added_hessian_;
};

/// The argmax of non-negative floats that come a vector at a time, with ties going to the first. Each lane tracks its
/// own maximum. Non-negative floats have the same order as their bits, and integers compare faster.
class FirstMaximum {
 public:
  void add(Floats values, xsimd::batch_bool<std::int32_t> allowed) {
    const auto bits = xsimd::bitwise_cast<Integers>(values);
    const auto higher = allowed & (highest_ < bits);
    highest_ = xsimd::select(higher, bits, highest_);
    best_positions_ = xsimd::select(higher, positions_, best_positions_);
    positions_ += static_cast<std::int32_t>(lanes);
  }

  /// Minus infinity if none was allowed.
  [[nodiscard]] float value() const { return std::bit_cast<float>(largest_lane(highest_)); }
  [[nodiscard]] Index position() const {
    const Integers never(std::numeric_limits<std::int32_t>::min());
    return -largest_lane(xsimd::select(highest_ == Integers(largest_lane(highest_)), -best_positions_, never));
  }

 private:
  Integers highest_ = xsimd::bitwise_cast<Integers>(Floats(-infinity));
  Integers positions_ = lane_numbers();
  Integers best_positions_ = positions_;
};

/// The first position at which the running count has reached `rows`.
Index position_reaching(const RunningSums& sums, std::int32_t rows) {
  return count_below(std::span<const std::int32_t>(sums.counts, sums.size), rows);
}

}  // namespace

SplitFinder::SplitFinder(const BinnedTable& table, const SplitRules& rules, Random& random)
    : table_(table),
      rules_(rules),
      random_(random),
      fewest_rows_(static_cast<std::int32_t>(std::min<Index>(rules.fewest_rows, more_than_all_rows))),
      level_order_(table.most_bins()),
      gains_(whole_vectors(table.most_bins())) {}

void SplitFinder::start(const Scale& scale, ClassTable* classes) {
  lambda_ = static_cast<float>(std::min(rules_.lambda * scale.hessian, largest_lambda));
  classes_ = classes;
}

void SplitFinder::improve(BinSplit& best, Index column, const RunningSums& sums) {
  if (table_.bins(column).is_category()) return improve_by_levels(best, column, sums);
  improve_by_threshold(best, column, {.sums = sums});
  if (sums.counts[0] > 0) improve_by_threshold(best, column, {.sums = sums, .gaps_go_right = true});
}

void SplitFinder::improve(BinSplit& best, const HistogramPlan& plan, const RunningSums& histogram) {
  const auto plain = plan.plain_sections();
  const bool together = !rules_.random_cuts && !plain.empty();
  if (together) {
    const RunningSums all = histogram.slice(0, plain.back().first + plain.back().size);
    if (const std::optional<Cut> cut = best_cut({.sums = all}, best.gain)) {
      const HistogramPlan::Section& section = plan.section_at(cut->position);
      set_threshold(best, section.column, {.sums = section.of(histogram)}, {cut->position - section.first, cut->gain});
    }
  }
  for (const auto& section : together ? plan.other_sections() : plan.sections())
    improve(best, section.column, section.of(histogram));
}

void SplitFinder::improve_by_threshold(BinSplit& best, Index column, const Scan& scan) {
  if (const std::optional<Cut> cut = cut_above(scan, best.gain)) set_threshold(best, column, scan, *cut);
}

void SplitFinder::set_threshold(BinSplit& best, Index column, const Scan& scan, Cut cut) const {
  const RunningSums& sums = scan.sums;
  const std::int32_t left_rows = sums.counts[cut.position];
  Index next = cut.position + 1;
  while (next < sums.size && sums.counts[next] == left_rows) ++next;
  best.gain = cut.gain;
  best.column = column;
  // If the node had no gaps in training, a gap at prediction goes to the side with more rows.
  best.gaps_go_right = sums.counts[0] > 0 ? scan.gaps_go_right : left_rows < sums.total().count - left_rows;
  best.last_left = sums.bin(cut.position);
  best.first_right = next < sums.size ? sums.bin(next) : static_cast<Bin>(table_.bins(column).count);
}

void SplitFinder::improve_by_levels(BinSplit& best, Index column, const RunningSums& sums) {
  const float mean_hessian = static_cast<float>(sums.total().hessian) / static_cast<float>(sums.total().count);
  const LevelSmoothing smoothing{rules_.level_smoothing * mean_hessian, rules_.fewest_level_rows};
  const RunningSums sorted = level_order_.sort(sums, smoothing);
  const std::optional<Cut> cut = cut_above({.sums = sorted, .smoothing = smoothing.hessian}, best.gain);
  if (!cut) return;
  const std::int32_t rows_before = sorted.counts[cut->position];
  const Bin* boundary = sorted.bins + cut->position + 1;
  if (rows_before < sorted.total().count - rows_before) {
    best.right_bins.assign(sorted.bins, boundary);
  } else {
    best.right_bins.assign(boundary, sorted.bins + sorted.size);
  }
  best.gain = cut->gain;
  best.column = column;
  best.gaps_go_right = std::erase(best.right_bins, gap_bin) > 0;
}

std::optional<SplitFinder::Cut> SplitFinder::cut_above(const Scan& scan, float gain_to_beat) {
  if (classes_ != nullptr) classes_->write_gains(scan.sums, scan.gaps_go_right ? 1 : 0, gains_.data());
  return rules_.random_cuts ? random_cut(scan, gain_to_beat) : best_cut(scan, gain_to_beat);
}

std::optional<SplitFinder::Cut> SplitFinder::best_cut(const Scan& scan, float gain_to_beat) {
  const RunningSums sums = scan.sums;
  const Gain gain(sums.total(), scan.moved(), lambda_, scan.smoothing);
  const Integers too_few(scan.moved().count + fewest_rows_ - 1);
  const Integers too_many(scan.moved().count + sums.total().count - fewest_rows_ + 1);
  const float* const given = classes_ != nullptr ? gains_.data() : nullptr;
  FirstMaximum maximum;
  for (Index first = 0; first < sums.size; first += lanes) {
    const Integers counts = load(sums.counts + first);
    maximum.add(given != nullptr ? load(given + first) : gain.at(sums, first),
                (too_few < counts) & (counts < too_many));
  }
  const float found = maximum.value() - gain.penalty();
  return found > gain_to_beat ? std::optional(Cut{maximum.position(), found}) : std::nullopt;
}

std::optional<SplitFinder::Cut> SplitFinder::random_cut(const Scan& scan, float gain_to_beat) {
  const RunningSums& sums = scan.sums;
  const Index first = position_reaching(sums, scan.moved().count + fewest_rows_);
  const std::int32_t total = sums.total().count;
  const Index end = position_reaching(sums, std::min(scan.moved().count + total - fewest_rows_ + 1, total));
  if (first >= end) return std::nullopt;
  const Index position = first + random_.below(end - first);
  const Gain gain(sums.total(), scan.moved(), lambda_, scan.smoothing);
  const float found = classes_ != nullptr ? gains_[position] : gain.at(sums.up_to(position)) - gain.penalty();
  return found > gain_to_beat ? std::optional(Cut{position, found}) : std::nullopt;
}

}  // namespace foldwise::trees
