#pragma once

#include <foldwise/search.hpp>

namespace foldwise::searches {

/// `grid`: every listed point on every split.
class Grid final : public Search {
 public:
  static Description describe();
  [[nodiscard]] Forecast forecast(const Domain& domain) const override;
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override;
};

}  // namespace foldwise::searches
