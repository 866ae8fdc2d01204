#include "bounds.hpp"

#include <algorithm>
#include <cmath>

#include "growth.hpp"

namespace foldwise::criteria {

std::vector<Rating> Bound::rate(const Candidates& candidates, const Context& /*context*/) const {
  const auto applies = [](const Rating& rating) { return rating.reason.empty(); };
  const std::vector<Rating> alone = rate_at(candidates, delta_);
  const auto sharing = std::count_if(alone.begin(), alone.end(), applies);
  return sharing > 1 ? rate_at(candidates, delta_ / static_cast<double>(sharing)) : alone;
}

Bound::Bound(const Setting& setting, const char* capacity_parameter, const char* capacity_fact)
    : delta_(setting.real("delta")), capacity_fact_(capacity_fact) {
  if (setting.has(capacity_parameter)) capacity_ = setting.real(capacity_parameter);
}

Parameter Bound::delta_parameter() {
  return {.name = "delta",
          .summary = "The chance that the bound fails",
          .range = strictly_between(0, 1),
          .default_value = "0.05"};
}

Parameter Bound::dimension_parameter() {
  return {.name = "dimension",
          .summary = "The VC dimension, in place of the model's own",
          .type = ParameterType::integer,
          .range = at_least(0)};
}

double Bound::capacity(const Candidate& candidate) const {
  return capacity_ ? *capacity_ : candidate.fact(capacity_fact_);
}

bool Bound::knows_capacity(const Candidate& candidate) const { return capacity_ || candidate.find(capacity_fact_); }

std::vector<Rating> Bound::rate_at(const Candidates& candidates, double delta) const {
  return rate_unweighted(candidates, [&](const Candidate& candidate) {
    const bool from_below = loss_has(candidates, can::higher_is_better);
    const double value = candidate.training_error() + (from_below ? -1 : 1) * gap(candidates, candidate, delta);
    const bool vacuous = from_below ? value <= candidate.find(FW_FACT_LOSS_LOW).value_or(-infinity)
                                    : value >= candidate.find(FW_FACT_LOSS_HIGH).value_or(infinity);
    return Rating{.value = value, .extras = {{FW_EXTRA_VACUOUS, vacuous ? 1 : 0}}};
  });
}

Description Hoeffding::describe() {
  return {
      .name = "hoeffding",
      .summary = "Hoeffding's bound, for a finite set of functions",
      .details =
          "risk <= err + (b - a) sqrt(ln(sides |F| / delta) / 2N) for a loss in [a, b], in its units (Hoeffding "
          "1963). The set F must be fixed before the rows are seen, so it does not hold for the training error "
          "of a model with continuous parameters. m candidates get delta / m each.",
      .capabilities = can::loss_scale | can::bound,
      .parameters = {
          delta_parameter(),
          {.name = "hypotheses",
           .summary = "The number of functions that the fit chose from, |F| in the formula",
           .range = at_least(1)},
          {.name = "sides",
           .summary = "2 bounds the risk on both sides of the training error; 1 only on the worse side, more tightly",
           .type = ParameterType::integer,
           .range = {1, 2},
           .default_value = "2"}}};
}

double Hoeffding::gap(const Candidates& candidates, const Candidate& candidate, double delta) const {
  const double width =
      candidate.find(FW_FACT_LOSS_HIGH).value_or(infinity) - candidate.find(FW_FACT_LOSS_LOW).value_or(-infinity);
  require(std::isfinite(width), "it needs a bounded loss");
  require(!loss_has(candidates, can::per_set), "it needs a loss that is a mean over rows");
  require(knows_capacity(candidate),
          "it holds for a training error only if the fit chose from a finite set: give its size as "
          "hoeffding:hypotheses=N");
  return width * std::sqrt((std::log(capacity(candidate)) + std::log(sides_ / delta)) / (2 * candidate.rows()));
}

Description VapnikChervonenkis::describe() {
  return {.name = "vc",
          .summary = "The Vapnik-Chervonenkis bound, for structural risk minimization",
          .details =
              "risk <= err + sqrt((8 / N) ln(4 G(2N) / delta)) for the zero-one loss of two classes, where G(n) is "
              "the sum of C(n, i) up to the VC dimension (Vapnik and Chervonenkis 1971; Sauer 1972). It holds for "
              "any distribution. m candidates get delta / m each.",
          .capabilities = can::loss_scale | can::bound,
          .parameters = {dimension_parameter(), delta_parameter()}};
}

double VapnikChervonenkis::gap(const Candidates& candidates, const Candidate& candidate, double delta) const {
  require(loss_has(candidates, can::zero_one) && candidates.class_count == 2,
          "it needs the zero-one loss and two classes");
  const double rows = candidate.rows();
  return std::sqrt(8 / rows * (log_growth(2 * rows, std::ceil(capacity(candidate))) + std::log(4 / delta)));
}

Description PracticalVapnikChervonenkis::describe() {
  return {.name = "vc-practical",
          .summary = "Practical forms of the VC bound, for two classes or squared loss",
          .details =
              "In the loss's units, for a VC dimension h below N (Cherkassky and Mulier 2007). Two classes: "
              "err + (u / 2)(1 + sqrt(1 + 4 err / u)), u = 4 (h (ln(2N / h) + 1) - ln(delta / 4)) / N. Squared loss: "
              "err / max(0, 1 - sqrt(r - r ln r + ln(N) / 2N)), r = h / N, which is a score to choose by and no "
              "guarantee.",
          .capabilities = can::loss_scale | can::bound,
          .parameters = {dimension_parameter(), delta_parameter()}};
}

double PracticalVapnikChervonenkis::gap(const Candidates& candidates, const Candidate& candidate, double delta) const {
  const bool squared = loss_has(candidates, can::squared);
  require(squared || (loss_has(candidates, can::zero_one) && candidates.class_count == 2),
          "it needs the squared loss, or the zero-one loss and two classes");
  const double rows = candidate.rows();
  const double ratio = capacity(candidate) / rows;
  require(ratio < 1, "it needs more rows than the VC dimension");
  const auto complexity = [&](double factor) { return ratio > 0 ? ratio * (std::log(factor / ratio) + 1) : 0; };
  const bool counts_right_labels = loss_has(candidates, can::zero_one | can::higher_is_better);
  const double error = counts_right_labels ? 1 - candidate.training_error() : candidate.training_error();
  if (squared) {
    const double root = std::sqrt(complexity(1) + std::log(rows) / (2 * rows));
    return root < 1 ? error * root / (1 - root) : infinity;
  }
  const double u = 4 * (complexity(2) - std::log(delta / 4) / rows);
  return u / 2 * (1 + std::sqrt(1 + 4 * error / u));
}

}  // namespace foldwise::criteria
