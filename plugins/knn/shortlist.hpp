#pragma once

#include "../numerics/rank.hpp"
#include "search.hpp"

namespace foldwise::knn {

/// The rows that may be among one query's k nearest, judged by single-precision scores.
///
/// The score of row x is |x|^2 - 2 <q, x>, which is D - |q|^2 for the squared distance D. Rounding the d coordinates
/// and the sum moves it by at most e (2 |x|^2 + |q|^2) with e = (d + 4) 2^-23, which is twice the first-order bound. As
/// |x|^2 <= 2 |q|^2 + 2 D, that is at most e (5 |q|^2 + 4 D).
///
/// In place of a heap, the rows are dealt round-robin into at least 4 k groups, and each group keeps its lowest score.
/// The k-th lowest of those minima is an upper bound on the k-th lowest score, and usually a close one.
class Shortlist {
 public:
  /// The most columns for which the error bound holds; it needs 4 e < 1.
  static constexpr Index most_columns = 1'000'000;
  /// The most scores that `offer` takes at once.
  static constexpr Index most_scores = 2048;

  Shortlist(Index k, Index columns, double squared_norm);

  /// Takes the scores of consecutive rows, padded with infinities. `first_row` is a multiple of the vector width.
  void offer(Index first_row, std::span<const float> scores);

  /// Writes the listed rows in rising order, after every row has been offered. Their distances are left at zero.
  void finish(std::vector<Neighbour>& candidates);

 private:
  struct Entry {
    float score;
    Index row;
  };

  [[nodiscard]] Index find_vectors_below_limit(std::span<const float> scores, std::span<std::int32_t> starts) const;
  void tighten();

  Index k_;
  double error_;
  double squared_norm_;
  float limit_ = numerics::float_infinity;  ///< No row among the k nearest has this score or a higher one.
  Index offered_since_tightening_ = 0;      ///< Counts only the vectors that had a score below the limit.
  numerics::AlignedVector<float> minima_;
  std::vector<Entry> entries_;
};

}  // namespace foldwise::knn
