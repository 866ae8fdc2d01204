#include "exhaustive_search.hpp"

namespace foldwise::knn {

Indices ExhaustiveSearch::nearest(const Matrix& queries, Index k, const Context& context) const {
  std::vector<std::vector<Neighbour>> candidates(queries.rows);
  for (Index row = 0; row < features_.rows; ++row) {
    context.throw_if_cancelled();
    for (Index query = 0; query < queries.rows; ++query) {
      candidates[query].push_back({squared_distance(queries.row(query), features_.row(row)), row});
    }
  }
  Indices rows(queries.rows * k);
  for (Index query = 0; query < queries.rows; ++query) {
    write_nearest(candidates[query], std::span(rows).subspan(query * k, k));
  }
  return rows;
}

}  // namespace foldwise::knn
