#pragma once

#include "search.hpp"

namespace foldwise::knn {

/// Computes the distance to every row. It reads each row once for all the queries, which matters when rows are long.
class ExhaustiveSearch final : public Search {
 public:
  explicit ExhaustiveSearch(const Matrix& features) : features_(features) {}
  [[nodiscard]] Indices nearest(const Matrix& queries, Index k, const Context& context) const override;

 private:
  Matrix features_;
};

}  // namespace foldwise::knn
