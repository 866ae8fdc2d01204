#pragma once

#include <fmt/core.h>
#include <foldwise/abi/facts.h>

#include <cmath>
#include <foldwise/criterion.hpp>

namespace foldwise::criteria {

/// Thrown while a candidate is rated, with the reason why the criterion does not apply to it.
class Inapplicable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* reason) {
  if (!condition) throw Inapplicable(reason);
}

/// Whether the loss behind the training errors declares a capability, such as can::squared.
inline bool loss_has(const Candidates& candidates, Capabilities wanted) {
  return (candidates.loss_capabilities & wanted) == wanted;
}

/// One fit's facts.
class Candidate {
 public:
  explicit Candidate(const NamedNumbers& facts) : facts_(facts) {}

  [[nodiscard]] std::optional<double> find(const char* name) const {
    const std::optional<double> value = lookup(facts_, name);
    return value && !std::isnan(*value) ? value : std::nullopt;
  }

  /// Throws Inapplicable unless it is known and finite.
  [[nodiscard]] double fact(const char* name) const {
    const std::optional<double> value = find(name);
    if (!value) throw Inapplicable(fmt::format("the model reports no {}", name));
    if (std::isinf(*value)) throw Inapplicable(fmt::format("the model's {} is infinite", name));
    return *value;
  }

  [[nodiscard]] double rows() const { return fact(FW_FACT_ROWS); }
  [[nodiscard]] double training_error() const { return fact(FW_FACT_TRAINING_ERROR); }

 private:
  const NamedNumbers& facts_;
};

/// Calls `rate`, which gives a number or a Rating, on each candidate.
template <class Rate>
std::vector<Rating> rate_each(const Candidates& candidates, const Rate& rate) {
  std::vector<Rating> ratings;
  for (const NamedNumbers& facts : candidates.facts) {
    try {
      ratings.push_back(Rating{rate(Candidate(facts))});
    } catch (const Inapplicable& reason) {
      ratings.push_back({.reason = reason.what()});
    }
  }
  return ratings;
}

/// As rate_each, for a criterion that is not defined for weighted rows.
template <class Rate>
std::vector<Rating> rate_unweighted(const Candidates& candidates, const Rate& rate) {
  return rate_each(candidates, [&](const Candidate& candidate) {
    require(!candidates.weighted, "it is not defined for weighted rows");
    return rate(candidate);
  });
}

}  // namespace foldwise::criteria
