#include "neighbourhoods.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../numerics/columns.hpp"
#include "exhaustive_search.hpp"
#include "filtered_search.hpp"
#include "tally.hpp"
#include "tree_search.hpp"

namespace foldwise::knn {
namespace {

/// Whether a k-d tree is faster than scoring every row, counting the time to build it. The formula is fitted to
/// break-even points measured on Gaussian data.
bool tree_pays(const Matrix& features, Index k) {
  return k <= 256 &&
         static_cast<double>(features.rows) > 3000 * std::pow(1.55 * std::pow(k, 1.0 / 12), features.columns);
}

/// Whether FilteredSearch is faster than ExhaustiveSearch. It copies the rows, and saves little when they are long and
/// most of them must be measured anyway.
bool filter_pays(const Matrix& features, Index k) {
  return features.columns <= Shortlist::most_columns && (features.columns < 512 || features.rows > 8 * k);
}

/// The prior vote for each class: the mean row weight times the class's share, with add-one smoothing of the shares.
std::vector<double> prior_vote(const Rows& rows) {
  if (rows.class_count() == 0) return {};
  const auto count = static_cast<double>(rows.count());
  // Not Eigen's sum, whose order of additions, and so its rounding, depends on the array's alignment.
  const double mean_weight =
      rows.weights.empty() ? 1 : std::accumulate(rows.weights.begin(), rows.weights.end(), 0.0) / count;
  std::vector<double> vote = rows.class_shares();
  for (double& share : vote) share = mean_weight * (share * count + 1) / (count + static_cast<double>(vote.size()));
  return vote;
}

}  // namespace

std::unique_ptr<Search> make_search(const Matrix& features, Index k, const Context& context) {
  if (tree_pays(features, k)) return std::make_unique<TreeSearch>(features, context);
  if (filter_pays(features, k)) {
    const auto columns = numerics::ColumnGroups::of(features);
    Eigen::VectorXd origin = numerics::column_means(features);
    for (const Index column : columns.rare) origin[column] = 0;
    auto frame = numerics::Frame::around(std::move(origin), features);
    if (frame.is_moderate()) return std::make_unique<FilteredSearch>(features, std::move(frame), columns);
  }
  return std::make_unique<ExhaustiveSearch>(features);
}

void answer(std::span<const Request> requests, const Search& search, const Rows& rows, const Matrix& queries,
            const Context& context) {
  constexpr Index block_size = 8 * numerics::tile_height;
  const Index largest_k = requests.back().k;
  const std::vector<double> vote = prior_vote(rows);
  context.parallel_for(numerics::pieces(queries.rows, block_size), [&](Index block) {
    const Index first = block * block_size;
    const Index count = std::min(block_size, queries.rows - first);
    const Indices nearest = search.nearest(queries.slice(first, count), largest_k, context);
    Tally tally(rows, vote);
    for (Index query = 0; query < count; ++query) {
      tally.clear();
      for (const Request& request : requests) {
        while (tally.count() < request.k) tally.add(nearest[query * largest_k + tally.count()]);
        tally.write(request.predictions, first + query, request.prior);
      }
    }
  });
}

}  // namespace foldwise::knn
