#include "saved/training_record.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise {
namespace {

bool are_finite_and_sorted(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); }) &&
         std::ranges::is_sorted(values);
}

bool is_sound(const Calibration& kept) {
  if (kept.rows == 0) return true;
  return kept.rows > 0 && kept.effective_rows >= 1 && std::isfinite(kept.effective_rows) && !kept.scores.empty() &&
         kept.shares.size() == kept.scores.size() && are_finite_and_sorted(kept.scores) &&
         are_finite_and_sorted(kept.shares) && kept.knots.size() != 1 && kept.spreads.size() == kept.knots.size() &&
         are_finite_and_sorted(kept.knots) && std::ranges::adjacent_find(kept.knots) == kept.knots.end() &&
         std::ranges::all_of(kept.spreads, [](double spread) { return spread > 0 && std::isfinite(spread); }) &&
         kept.floor <= 0;
}

}  // namespace

bool is_consistent(const TrainingRecord& record, Index feature_count) {
  return record.rows >= 0 &&
         (record.ranges.empty() || (std::ssize(record.ranges) == feature_count && record.rows > 0)) &&
         is_sound(record.calibration);
}

std::string this_release() { return FOLDWISE_VERSION; }

}  // namespace foldwise
