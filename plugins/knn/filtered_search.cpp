#include "filtered_search.hpp"

#include <algorithm>

namespace foldwise::knn {

FilteredSearch::FilteredSearch(const Matrix& features, numerics::Frame frame)
    : features_(features),
      frame_(std::move(frame)),
      panels_(features.rows, features.columns),
      squared_norms_(numerics::padded(features.rows), numerics::float_infinity) {
  for (Index first = 0; first < features.rows; first += numerics::panel_width) {
    const auto points = frame_.points(features.slice(first, std::min(numerics::panel_width, features.rows - first)));
    panels_.set(first, points);
    for (Index row = 0; row < points.rows(); ++row) squared_norms_[first + row] = points.row(row).squaredNorm();
  }
}

Indices FilteredSearch::nearest(const Matrix& queries, Index k, const Context& context) const {
  std::vector<Shortlist> shortlists = shortlist(queries, k, context);
  Indices rows(queries.rows * k);
  std::vector<Neighbour> candidates;
  for (Index query = 0; query < queries.rows; ++query) {
    context.throw_if_cancelled();
    shortlists[query].finish(candidates);
    for (Neighbour& candidate : candidates) {
      candidate.squared_distance = squared_distance(queries.row(query), features_.row(candidate.row));
    }
    write_nearest(candidates, std::span(rows).subspan(query * k, k));
  }
  return rows;
}

std::vector<Shortlist> FilteredSearch::shortlist(const Matrix& queries, Index k, const Context& context) const {
  numerics::FloatMatrix points = frame_.points(queries);
  std::vector<Shortlist> shortlists;
  shortlists.reserve(queries.rows);
  for (Index query = 0; query < queries.rows; ++query) {
    // A query so remote that its scores could overflow gets an infinite error bound, which lists every row.
    const float squared_norm = points.row(query).squaredNorm();
    const bool remote = !(squared_norm < 1e30F);
    if (remote) points.row(query).setZero();
    shortlists.emplace_back(k, queries.columns, remote ? infinity : squared_norm);
  }
  points *= -2;

  numerics::FloatMatrix scores(numerics::tile_height, Shortlist::most_scores + numerics::panel_width);
  for (Index first_row = 0; first_row < features_.rows; first_row += Shortlist::most_scores) {
    const auto rows = panels_.slice(first_row, std::min(Shortlist::most_scores, features_.rows - first_row));
    const auto add_norms = [keep = numerics::into(scores), norms = &squared_norms_[first_row]](
                               Index query, Index row, numerics::Floats products) {
      keep(query, row, products + numerics::load(norms + row));
    };
    for (Index first = 0; first < queries.rows; first += numerics::tile_height) {
      context.throw_if_cancelled();
      const Index count = std::min(numerics::tile_height, queries.rows - first);
      numerics::multiply(numerics::Left::rows_of(points, first, count), rows, queries.columns, add_norms);
      for (Index query = 0; query < count; ++query) {
        shortlists[first + query].offer(first_row, std::span(&scores(query, 0), rows.columns));
      }
    }
  }
  return shortlists;
}

}  // namespace foldwise::knn
