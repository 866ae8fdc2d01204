// Bounds on the risk of a fitted model, from its training error err on N rows. If a bound applies to m candidates, each
// gets delta / m (Bonferroni), so that all m bounds hold together with probability 1 - delta.
#pragma once

#include <optional>

#include "candidate.hpp"

namespace foldwise::criteria {

/// A bound of the form err + gap, or err - gap for a loss where higher is better. A derived class gives the gap.
class Bound : public Criterion {
 public:
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const final;

 protected:
  Bound(const Setting& setting, const char* capacity_parameter, const char* capacity_fact);
  static Parameter delta_parameter();
  static Parameter dimension_parameter();

  /// The size or VC dimension of the hypothesis class: the user's value if given, and otherwise the model's own.
  [[nodiscard]] double capacity(const Candidate& candidate) const;

  [[nodiscard]] bool knows_capacity(const Candidate& candidate) const;

  /// How much worse than the training error the risk can be.
  [[nodiscard]] virtual double gap(const Candidates& candidates, const Candidate& candidate, double delta) const = 0;

 private:
  [[nodiscard]] std::vector<Rating> rate_at(const Candidates& candidates, double delta) const;

  double delta_;
  const char* capacity_fact_;
  std::optional<double> capacity_;
};

/// `hoeffding`: risk <= err + (b - a) sqrt(ln(sides |F| / delta) / 2N), for a loss in [a, b] and a finite set F of
/// functions (Hoeffding 1963). With two sides, the risk is also at least err less that term.
class Hoeffding final : public Bound {
 public:
  static Description describe();
  explicit Hoeffding(const Setting& setting)
      : Bound(setting, "hypotheses", FW_FACT_HYPOTHESES), sides_(setting.real("sides")) {}

 private:
  [[nodiscard]] double gap(const Candidates& candidates, const Candidate& candidate, double delta) const override;

  double sides_;
};

/// `vc`: risk <= err + sqrt((8 / N) ln(4 G(2N) / delta)) for a 0/1 loss, where G is the growth function (Vapnik and
/// Chervonenkis 1971).
class VapnikChervonenkis final : public Bound {
 public:
  static Description describe();
  explicit VapnikChervonenkis(const Setting& setting) : Bound(setting, "dimension", FW_FACT_VC_DIMENSION) {}

 private:
  [[nodiscard]] double gap(const Candidates& candidates, const Candidate& candidate, double delta) const override;
};

/// `vc-practical`, for a VC dimension h (Cherkassky and Mulier 2007):
///
///     0/1 loss:      err + (u / 2)(1 + sqrt(1 + 4 err / u)),           u = 4 (h (ln(2N / h) + 1) - ln(delta / 4)) / N
///     squared loss:  err / max(0, 1 - sqrt(r - r ln r + ln(N) / 2N)),  r = h / N
class PracticalVapnikChervonenkis final : public Bound {
 public:
  static Description describe();
  explicit PracticalVapnikChervonenkis(const Setting& setting) : Bound(setting, "dimension", FW_FACT_VC_DIMENSION) {}

 private:
  [[nodiscard]] double gap(const Candidates& candidates, const Candidate& candidate, double delta) const override;
};

}  // namespace foldwise::criteria
