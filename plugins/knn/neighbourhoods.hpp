// Predictions for any number of values of k from one search.
#pragma once

#include <memory>

#include "search.hpp"

namespace foldwise::knn {

/// The fastest search for the shape. All of them find the same rows.
std::unique_ptr<Search> make_search(const Matrix& features, Index k, const Context& context);

struct Request {
  Index k = 1;
  double prior = 0;
  PredictionBuffers predictions{};
};

/// Writes the predictions of every request for `queries`. The requests must be in rising order of k, and `rows` are the
/// training rows that `search` covers.
void answer(std::span<const Request> requests, const Search& search, const Rows& rows, const Matrix& queries,
            const Context& context);

}  // namespace foldwise::knn
