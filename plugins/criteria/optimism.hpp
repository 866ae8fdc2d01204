// The training error err, and criteria that add its optimism under squared loss. N is the number of rows and M the
// effective number of parameters, with the intercept and without the noise variance.
#pragma once

#include <foldwise/criterion.hpp>
#include <optional>

namespace foldwise::criteria {

/// `train`: err itself.
class Train final : public Criterion {
 public:
  static Description describe();
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;
};

/// `cp`: err + 2 M s2 / N, with one noise variance s2 from the largest candidate (Mallows 1973).
class Cp final : public Criterion {
 public:
  static Description describe();
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;
};

/// `sure`: err + 2 M sigma^2 / N for a known sigma, and otherwise Cp (Stein 1981).
class Sure final : public Criterion {
 public:
  static Description describe();
  explicit Sure(const Setting& setting);
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;

 private:
  std::optional<double> noise_variance_;
};

/// `fpe`: err (N + M) / (N - M) (Akaike 1970).
class FinalPredictionError final : public Criterion {
 public:
  static Description describe();
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;
};

/// `gcv`: err / (1 - M / N)^2 (Craven and Wahba 1979).
class GeneralizedCrossValidation final : public Criterion {
 public:
  static Description describe();
  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& context) const override;
};

}  // namespace foldwise::criteria
