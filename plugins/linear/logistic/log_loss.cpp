#include "log_loss.hpp"

#include <algorithm>
#include <array>
#include <xsimd/xsimd.hpp>

namespace foldwise::linear {
namespace {

using Batch = xsimd::batch<double>;
constexpr Index lanes = Batch::size;

/// The rows that one batch holds. Past the last row it reads 0, and a weight of 0 adds nothing.
struct Window {
  Index first;
  Index count;

  [[nodiscard]] Batch load(const double* values) const {
    if (count == lanes) return Batch::load_unaligned(values + first);
    std::array<double, lanes> padded{};
    std::copy_n(values + first, count, padded.begin());
    return Batch::load_unaligned(padded.data());
  }

  void store(const Batch& batch, double* values) const {
    if (count == lanes) return batch.store_unaligned(values + first);
    std::array<double, lanes> padded{};
    batch.store_unaligned(padded.data());
    std::copy_n(padded.begin(), count, values + first);
  }
};

/// Of an exponent that is not positive. The floor keeps later products clear of subnormal numbers, which are slow.
Batch small_exp(const Batch& exponent) { return xsimd::exp(xsimd::max(exponent, Batch(-100))); }

Batch two_classes(const ScoredRows& rows, const Window& window) {
  const Batch weight = window.load(rows.weights);
  const Batch sign = 1.0 - 2.0 * window.load(rows.labels);
  const Batch against = sign * window.load(rows.scores);
  const Batch odds = small_exp(-xsimd::abs(against));
  const Batch wrong = xsimd::select(against > Batch(0), Batch(1), odds) / (1.0 + odds);
  window.store(weight * sign * wrong, rows.scores);
  return weight * (xsimd::max(against, Batch(0)) + xsimd::log1p(odds));
}

Batch many_classes(const ScoredRows& rows, const Window& window) {
  const Batch weight = window.load(rows.weights);
  const Batch label = window.load(rows.labels);
  const auto scores = [&](Index output) { return rows.scores + output * rows.stride; };
  const auto is_own = [&](Index output) { return label == Batch(static_cast<double>(output)); };
  Batch highest = window.load(scores(0));
  for (Index output = 1; output < rows.outputs; ++output) highest = xsimd::max(highest, window.load(scores(output)));

  Batch own_score(0);
  Batch own(0);
  Batch others(0);
  for (Index output = 0; output < rows.outputs; ++output) {
    const Batch score = window.load(scores(output)) - highest;
    const Batch odds = small_exp(score);
    window.store(odds, scores(output));
    own_score = xsimd::select(is_own(output), score, own_score);
    own = xsimd::select(is_own(output), odds, own);
    others += xsimd::select(is_own(output), Batch(0), odds);
  }
  const Batch factor = weight / (own + others);
  for (Index output = 0; output < rows.outputs; ++output) {
    window.store(factor * xsimd::select(is_own(output), -others, window.load(scores(output))), scores(output));
  }
  return weight * (xsimd::log1p(own - 1.0 + others) - own_score);
}

template <Batch (*losses)(const ScoredRows&, const Window&)>
double sum_windows(const ScoredRows& rows) {
  Batch sum(0);
  Index first = 0;
  for (; first + lanes <= rows.count; first += lanes) sum += losses(rows, {first, lanes});
  if (first < rows.count) sum += losses(rows, {first, rows.count - first});
  return xsimd::hadd(sum);
}

}  // namespace

[[gnu::flatten]] double differentiate_log_loss(const ScoredRows& rows) {
  return rows.outputs == 1 ? sum_windows<two_classes>(rows) : sum_windows<many_classes>(rows);
}

}  // namespace foldwise::linear
