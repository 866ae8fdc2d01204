#pragma once

#include "../numerics/frame.hpp"
#include "../numerics/indicators.hpp"
#include "../numerics/tiles.hpp"
#include "shortlist.hpp"

namespace foldwise::knn {

/// Approximates the distance to every row in single precision, by a matrix product. The few rows that may be among the
/// nearest (see Shortlist) are then measured in double precision, so the result is exact. In the columns of rare
/// indicators, the product skips the query's zeros.
class FilteredSearch final : public Search {
 public:
  /// The origin of `frame` should be 0 in the rare columns.
  FilteredSearch(const Matrix& features, numerics::Frame frame, const numerics::ColumnGroups& columns);
  [[nodiscard]] Indices nearest(const Matrix& queries, Index k, const Context& context) const override;

 private:
  [[nodiscard]] numerics::FloatMatrix points_of(const Matrix& rows) const;
  [[nodiscard]] std::vector<Shortlist> shortlist(const Matrix& queries, Index k, const Context& context) const;

  Matrix features_;
  numerics::Frame frame_;
  Indices order_;  ///< Of the columns in a point, which has the dense ones first.
  Index dense_count_;
  numerics::Panels panels_;
  numerics::AlignedVector<float> squared_norms_;
};

}  // namespace foldwise::knn
