#include "filtered_search.hpp"

#include <algorithm>

namespace foldwise::knn {

FilteredSearch::FilteredSearch(const Matrix& features, numerics::Frame frame, const numerics::ColumnGroups& columns)
    : features_(features),
      frame_(std::move(frame)),
      order_(columns.order()),
      dense_count_(std::ssize(columns.dense)),
      panels_(features.rows, features.columns),
      squared_norms_(numerics::padded(features.rows), numerics::float_infinity) {
  for (Index first = 0; first < features.rows; first += numerics::panel_width) {
    const auto points = points_of(features.slice(first, std::min(numerics::panel_width, features.rows - first)));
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

numerics::FloatMatrix FilteredSearch::points_of(const Matrix& rows) const {
  numerics::FloatMatrix points = frame_.points(rows);
  if (dense_count_ == rows.columns) return points;
  return points(Eigen::all, order_);
}

std::vector<Shortlist> FilteredSearch::shortlist(const Matrix& queries, Index k, const Context& context) const {
  numerics::FloatMatrix points = points_of(queries);
  std::vector<Shortlist> shortlists;
  shortlists.reserve(queries.rows);
  for (Index query = 0; query < queries.rows; ++query) {
    // A query so remote that its scores could overflow gets an infinite error bound, which lists every row.
    const float squared_norm = points.row(query).squaredNorm();
    const bool remote = !(squared_norm < 1e30F);
    if (remote) points.row(query).setZero();
    shortlists.emplace_back(k, queries.columns, remote ? infinity : squared_norm);
  }
  const auto multipliers = numerics::MixedRows::of(-2 * points, dense_count_);

  // With lookups, the product is fastest on all queries at once. Without, a few at a time keep their scores in cache.
  const bool looks_up = !multipliers.lookups.empty();
  const Index together = looks_up ? queries.rows : numerics::tile_height;
  const Index run = Shortlist::most_scores / (looks_up ? 2 : 1);
  numerics::FloatMatrix scores(together, run + numerics::panel_width);
  for (Index first_row = 0; first_row < features_.rows; first_row += run) {
    const auto rows = panels_.slice(first_row, std::min(run, features_.rows - first_row));
    const auto add_norms = [keep = numerics::into(scores), norms = &squared_norms_[first_row]](
                               Index query, Index row, numerics::Floats products) {
      keep(query, row, products + numerics::load(norms + row));
    };
    for (Index first = 0; first < queries.rows; first += together) {
      context.throw_if_cancelled();
      const Index count = std::min(together, queries.rows - first);
      numerics::multiply(multipliers.slice(first, count), rows, dense_count_, add_norms);
      for (Index query = 0; query < count; ++query) {
        shortlists[first + query].offer(first_row, std::span(&scores(query, 0), rows.columns));
      }
    }
  }
  return shortlists;
}

}  // namespace foldwise::knn
