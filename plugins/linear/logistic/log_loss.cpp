#include "log_loss.hpp"

#include <algorithm>
#include <array>

#include "../core/batch.hpp"

namespace foldwise::linear {
namespace {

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

/// exp(exponent), for an exponent that is not positive. The floor keeps later products clear of subnormal numbers,
/// which are slow.
Batch small_exp(const Batch& exponent) { return xsimd::exp(xsimd::max(exponent, Batch(-100))); }

/// `odds` are those of the less likely class.
Batch two_classes(const ScoredRows& rows, const Window& window, const Batch& odds) {
  const Batch weight = window.load(rows.weights);
  const Batch sign = 1.0 - 2.0 * window.load(rows.labels);
  const Batch against = sign * window.load(rows.scores);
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

template <class Body>
void for_each_window(Index first, Index end, const Body& body) {
  for (; first + lanes <= end; first += lanes) body(Window{first, lanes});
  if (first < end) body(Window{first, end - first});
}

/// The exponentials and the logarithms have separate loops, each short enough for the processor to overlap iterations.
Batch sum_two_classes(const ScoredRows& rows) {
  constexpr Index run = 64;
  std::array<Batch, run / lanes> odds;
  Batch sum(0);
  for (Index first = 0; first < rows.count; first += run) {
    const Index end = std::min(first + run, rows.count);
    Batch* next = odds.data();
    for_each_window(first, end, [&](Window window) { *next++ = small_exp(-xsimd::abs(window.load(rows.scores))); });
    next = odds.data();
    for_each_window(first, end, [&](Window window) { sum += two_classes(rows, window, *next++); });
  }
  return sum;
}

Batch sum_many_classes(const ScoredRows& rows) {
  Batch sum(0);
  for_each_window(0, rows.count, [&](Window window) { sum += many_classes(rows, window); });
  return sum;
}

}  // namespace

[[gnu::flatten]] double differentiate_log_loss(const ScoredRows& rows) {
  return xsimd::hadd(rows.outputs == 1 ? sum_two_classes(rows) : sum_many_classes(rows));
}

}  // namespace foldwise::linear
