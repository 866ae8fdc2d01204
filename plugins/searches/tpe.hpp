#pragma once

#include <foldwise/search.hpp>

namespace foldwise::searches {

/// `tpe`: proposes points where low errors have been more common than high ones.
class Tpe final : public Search {
 public:
  static Description describe();
  explicit Tpe(const Setting& setting);
  [[nodiscard]] Forecast forecast(const Domain& domain) const override;
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override;

 private:
  class Run;

  Index trials_;
  Index startup_;
  Index batch_;
};

}  // namespace foldwise::searches
