#pragma once

#include <foldwise/search.hpp>

namespace foldwise::searches {

/// `random`: distinct points that are drawn without regard to the errors.
class RandomSearch final : public Search {
 public:
  static Description describe();
  explicit RandomSearch(const Setting& setting);
  [[nodiscard]] Forecast forecast(const Domain& domain) const override;
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override;

 private:
  Index trials_;
};

}  // namespace foldwise::searches
