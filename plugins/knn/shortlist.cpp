#include "shortlist.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace foldwise::knn {

Shortlist::Shortlist(Index k, Index columns, double squared_norm)
    : k_(k),
      error_(static_cast<double>(columns + 4) * 0x1p-23),
      squared_norm_(squared_norm),
      minima_(std::bit_ceil(static_cast<std::size_t>(std::max<Index>(4 * k, 64))), numerics::float_infinity) {}

void Shortlist::offer(Index first_row, std::span<const float> scores) {
  std::array<std::int32_t, most_scores / numerics::lanes> starts;
  Index count = find_vectors_below_limit(scores, starts);
  const Index last_group = std::ssize(minima_) - 1;
  for (const Index start : std::span(starts).first(count)) {
    float* minima = minima_.data() + ((first_row + start) & last_group);
    numerics::store(minima, xsimd::min(numerics::load(minima), numerics::load(&scores[start])));
  }
  offered_since_tightening_ += count;
  if (offered_since_tightening_ > k_) {
    tighten();
    count = find_vectors_below_limit(scores, starts);
  }
  std::array<std::int32_t, most_scores> passed;
  Index passed_count = 0;
  for (const std::int32_t start : std::span(starts).first(count)) {
    // Each of these vectors has at least one score below the limit, and usually only one.
    std::uint32_t below = numerics::lanes_below(&scores[start], limit_);
    do {
      passed[passed_count++] = start + std::countr_zero(below);
    } while ((below &= below - 1) != 0);
  }
  if (entries_.empty()) entries_.reserve(4 * k_);
  for (const Index position : std::span(passed).first(passed_count)) {
    entries_.push_back({scores[position], first_row + position});
  }
}

void Shortlist::finish(std::vector<Neighbour>& candidates) {
  if (offered_since_tightening_ > 0) tighten();
  candidates.resize(entries_.size());
  Index count = 0;
  for (const Entry& entry : entries_) {
    candidates[count] = {.row = entry.row};
    count += entry.score < limit_ ? 1 : 0;
  }
  candidates.resize(count);
}

/// Writes where each vector of scores begins that holds a score below the limit, and returns their number.
Index Shortlist::find_vectors_below_limit(std::span<const float> scores, std::span<std::int32_t> starts) const {
  const numerics::Floats limit(limit_);
  Index count = 0;
  for (std::int32_t start = 0; start < std::ssize(scores); start += numerics::lanes) {
    starts[count] = start;
    count += xsimd::any(numerics::load(&scores[start]) < limit) ? 1 : 0;
  }
  return count;
}

/// Lowers the limit to what the groups' minima allow, with the error bound applied in both directions.
void Shortlist::tighten() {
  constexpr double underflow = 1e-30;
  offered_since_tightening_ = 0;
  const double slack = 5 * error_ * squared_norm_ + underflow;
  const double kth_score = numerics::bound_on_rank(minima_, k_, k_ / 16);
  const double kth_distance = (kth_score + squared_norm_ + slack) / (1 - 4 * error_);
  const double limit = kth_distance * (1 + 4 * error_) + slack - squared_norm_;
  if (limit < limit_) limit_ = std::nextafter(static_cast<float>(limit), numerics::float_infinity);
}

}  // namespace foldwise::knn
