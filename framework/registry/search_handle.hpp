#pragma once

#include <foldwise/search_run.hpp>

#include "registry/handles.hpp"

namespace foldwise {

/// Calls a search's C table through the SDK's C++ interface. The handle and its runs throw Breach for whatever the
/// contract rules out, such as a point outside the domain, a split that does not exist, or a run that never ends.
class SearchHandle final : public Handle<Search> {
 public:
  using Handle::Handle;

  [[nodiscard]] Forecast forecast(const Domain& domain) const override;
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override;
};

}  // namespace foldwise
