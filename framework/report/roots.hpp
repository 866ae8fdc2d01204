// Squared errors are shown as their roots, which are in the target's units. Text and figures are made from a copy of
// the result in those units, so that none of them has to know.
#pragma once

#include <foldwise/host/report.hpp>

namespace foldwise {

CompareResult with_roots(CompareResult result);
TuneResult with_roots(TuneResult result);
CurveResult with_roots(CurveResult result);

/// Calls `show` with the result, in the units that it is shown in.
template <class Show>
auto in_shown_units(const Reportable& result, const Show& show) {
  const auto convert = [&](const auto* any) {
    if constexpr (requires { with_roots(*any); }) {
      if (any->plan.shown_as_root) return show(with_roots(*any));
    }
    return show(*any);
  };
  return std::visit(convert, result.result);
}

}  // namespace foldwise
