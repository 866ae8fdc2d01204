#pragma once

#include <foldwise/search.hpp>
#include <utility>

namespace foldwise::searches {

/// A run that proposes all its points on all the splits at once, and so has no use for their errors.
class SingleBatch final : public SearchRun {
 public:
  SingleBatch(std::vector<Point> points, Index split_count) : batch_{{std::move(points), first_indices(split_count)}} {}

  std::vector<Proposal> ask(const Context& /*context*/) override { return std::exchange(batch_, {}); }
  void tell(const Proposal& /*proposal*/, const Matrix& /*errors*/, const Context& /*context*/) override {}

 private:
  std::vector<Proposal> batch_;
};

}  // namespace foldwise::searches
