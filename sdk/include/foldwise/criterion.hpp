#pragma once

#include <foldwise/abi/criterion.h>

#include <foldwise/context.hpp>
#include <foldwise/description.hpp>
#include <foldwise/named_numbers.hpp>

namespace foldwise {

/// Every candidate that was fitted to the same rows.
struct Candidates {
  std::vector<NamedNumbers> facts{};  ///< Named as in abi/facts.h.
  std::string loss{};                 ///< The name of the loss behind the training errors.
  Index class_count = 0;
  bool weighted = false;
  Capabilities loss_capabilities = 0;
};

struct Rating {
  double value = undefined;
  std::string reason{};   ///< Why the criterion does not apply, if there is no value.
  NamedNumbers extras{};  ///< Such as FW_EXTRA_POSTERIOR.
};

/// Judges fits by their facts, with no test rows. Lower is better, unless can::loss_scale is declared.
class Criterion {
 public:
  static constexpr const char* kind = "criterion";

  virtual ~Criterion() = default;

  /// One rating a candidate.
  [[nodiscard]] virtual std::vector<Rating> rate(const Candidates& candidates, const Context& context) const = 0;
};

}  // namespace foldwise
