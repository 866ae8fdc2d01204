#pragma once

#include <foldwise/search.hpp>

namespace foldwise::searches {

/// `race`: tries all the candidates on the first splits, and only the best of them on the rest.
class Race final : public Search {
 public:
  static Description describe();
  explicit Race(const Setting& setting);
  [[nodiscard]] Forecast forecast(const Domain& domain) const override;
  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& context) const override;

 private:
  class Run;

  /// The number of splits in the next block, when `runners` candidates are left and `done` splits have been run.
  [[nodiscard]] Index next_block(Index runners, Index done, Index split_count) const;
  /// How many of `runners` candidates go on after a block, if none fails or ties with the leader.
  [[nodiscard]] Index places(Index runners) const;

  Index trials_;
  double first_;
  double keep_;
};

}  // namespace foldwise::searches
