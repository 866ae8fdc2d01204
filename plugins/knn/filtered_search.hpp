#pragma once

#include "../numerics/frame.hpp"
#include "../numerics/tiles.hpp"
#include "shortlist.hpp"

namespace foldwise::knn {

/// Scores every row in single precision, by a matrix product. The few rows that may be among the nearest (see
/// Shortlist) are then measured in double precision, so the result is exact.
class FilteredSearch final : public Search {
 public:
  FilteredSearch(const Matrix& features, numerics::Frame frame);
  [[nodiscard]] Indices nearest(const Matrix& queries, Index k, const Context& context) const override;

 private:
  [[nodiscard]] std::vector<Shortlist> shortlist(const Matrix& queries, Index k, const Context& context) const;

  Matrix features_;
  numerics::Frame frame_;
  numerics::Panels panels_;
  std::vector<float> squared_norms_;
};

}  // namespace foldwise::knn
