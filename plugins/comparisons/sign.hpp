// Exact tests that count who wins.
#pragma once

#include <foldwise/inference.hpp>

namespace foldwise::comparisons {

/// `sign`: with w wins and l losses, ties dropped, p = min(1, 2 P(Binomial(w + l, 1/2) <= min(w, l))).
class Sign final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;

 private:
  static constexpr const char* method = "the comparison sign";
};

/// `mcnemar`: the sign test on the rows that exactly one model gets wrong (McNemar 1947), with Bonett and Price's
/// (2012) interval. It needs a loss that declares can::zero_one.
class McNemar final : public Comparison {
 public:
  static Description describe();
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const override;
  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const override;

 private:
  static constexpr const char* method = "the comparison mcnemar";
};

}  // namespace foldwise::comparisons
