// Criteria of the maximized log-likelihood LL, summed over the N rows with all its constants. p counts every estimated
// parameter, the noise variance included, as R's AIC() and BIC() do.
#pragma once

#include <numbers>

#include "candidate.hpp"

namespace foldwise::criteria {

inline double deviance(const Candidate& candidate) { return -2 * candidate.fact(FW_FACT_LOG_LIKELIHOOD); }

inline double akaike(const Candidate& candidate) {
  const double fit = deviance(candidate);
  return fit + 2 * candidate.fact(FW_FACT_PARAMETERS);
}

inline double schwarz(const Candidate& candidate) {
  const double fit = deviance(candidate);
  return fit + candidate.fact(FW_FACT_PARAMETERS) * std::log(candidate.rows());
}

/// Adds each candidate's posterior probability, reading its value as -2 ln evidence. All rated candidates have the same
/// prior probability.
inline std::vector<Rating> with_posteriors(std::vector<Rating> ratings) {
  double lowest = infinity;
  for (const Rating& rating : ratings) lowest = std::fmin(lowest, rating.value);
  const auto odds = [&](const Rating& rating) { return std::exp((lowest - rating.value) / 2); };
  double total = 0;
  for (const Rating& rating : ratings) total += rating.reason.empty() ? odds(rating) : 0;
  for (Rating& rating : ratings) {
    if (rating.reason.empty()) rating.extras = {{FW_EXTRA_POSTERIOR, odds(rating) / total}};
  }
  return ratings;
}

class Aic final : public Criterion {
 public:
  static Description describe() {
    return {.name = "aic",
            .summary = "Akaike's information criterion",
            .details =
                "-2 LL + 2 p (Akaike 1974). LL is summed over the rows with all constants, and p counts the intercept "
                "and the noise variance, as in R; a penalized fit counts its effective parameters. AIC / 2N estimates "
                "the log loss of a fresh target at the training inputs."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return rate_unweighted(candidates, akaike);
  }
};

class CorrectedAic final : public Criterion {
 public:
  static Description describe() {
    return {.name = "aicc",
            .summary = "AIC corrected for small samples",
            .details =
                "AIC + 2 p (p + 1) / (N - p - 1), on AIC's scale and with its estimand (Hurvich and Tsai 1989). It is "
                "derived for Gaussian linear models, and a heuristic for others."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return rate_unweighted(candidates, [](const Candidate& candidate) {
      const double plain = akaike(candidate);
      const double parameters = candidate.fact(FW_FACT_PARAMETERS);
      require(candidate.rows() > parameters + 1, "it needs more rows than parameters + 1");
      return plain + 2 * parameters * (parameters + 1) / (candidate.rows() - parameters - 1);
    });
  }
};

class Tic final : public Criterion {
 public:
  static Description describe() {
    return {.name = "tic",
            .summary = "Takeuchi's criterion: AIC for a model that may be wrong",
            .details =
                "-2 LL + 2 trace(H^-1 V), with H minus the Hessian of LL and V the summed outer products of the rows' "
                "gradients (Takeuchi 1976). On AIC's scale and with its estimand."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return rate_unweighted(candidates, [](const Candidate& candidate) {
      const double fit = deviance(candidate);
      return fit + 2 * candidate.fact(FW_FACT_TAKEUCHI_TRACE);
    });
  }
};

class Bic final : public Criterion {
 public:
  static Description describe() {
    return {.name = "bic",
            .summary = "The Bayesian information criterion",
            .details =
                "-2 LL + p ln N (Schwarz 1978), with LL and p as for aic and in R. It approximates -2 ln evidence, and "
                "aims at the true model, not at the error. The posterior is proportional to exp(-BIC / 2)."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return with_posteriors(rate_unweighted(candidates, schwarz));
  }
};

class DescriptionLength final : public Criterion {
 public:
  static Description describe() {
    return {.name = "mdl",
            .summary = "The two-part description length, in bits",
            .details =
                "(-LL + (p / 2) ln N) / ln 2 = BIC / (2 ln 2): the bits that code the parameters and then the targets "
                "(Rissanen 1978). For numbers it omits a constant that depends on their precision."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return rate_unweighted(candidates,
                           [](const Candidate& candidate) { return schwarz(candidate) / (2 * std::numbers::ln2); });
  }
};

class Evidence final : public Criterion {
 public:
  static Description describe() {
    return {.name = "evidence",
            .summary = "The marginal likelihood, as -2 ln evidence",
            .details =
                "-2 ln P(targets | model), the parameters integrated out under the model's own proper prior; on BIC's "
                "scale. The posterior is proportional to the evidence."};
  }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    return with_posteriors(rate_unweighted(
        candidates, [](const Candidate& candidate) { return -2 * candidate.fact(FW_FACT_LOG_EVIDENCE); }));
  }
};

}  // namespace foldwise::criteria
