// A mean squared error is shown as an RMSE, which is in the target's units. Text and figures are made from a converted
// copy of the result, so their code needs no special case.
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
