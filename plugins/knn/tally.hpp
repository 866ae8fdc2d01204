#pragma once

#include <algorithm>
#include <foldwise/predictions.hpp>

namespace foldwise::knn {

/// The weighted mean or vote of one query's neighbours, which are added from the nearest outward.
class Tally {
 public:
  explicit Tally(const Rows& rows) : rows_(rows), votes_(rows.class_count()), first_ranks_(rows.class_count()) {}

  [[nodiscard]] Index count() const { return count_; }

  void clear() {
    count_ = 0;
    total_weight_ = 0;
    weighted_sum_ = 0;
    std::fill(votes_.begin(), votes_.end(), 0.0);
    std::fill(first_ranks_.begin(), first_ranks_.end(), rows_.count());
  }

  void add(Index row) {
    const double weight = rows_.weight(row);
    total_weight_ += weight;
    if (votes_.empty()) {
      weighted_sum_ += weight * rows_.targets[row];
    } else {
      const Index label = rows_.label(row);
      votes_[label] += weight;
      first_ranks_[label] = std::min(first_ranks_[label], count_);
      const bool wins_tie = votes_[label] == votes_[leader_] && first_ranks_[label] < first_ranks_[leader_];
      if (votes_[label] > votes_[leader_] || wins_tie) leader_ = label;
    }
    ++count_;
  }

  void write(const PredictionBuffers& predictions, Index query) const {
    const Index classes = std::ssize(votes_);
    predictions.values[query] = classes == 0 ? weighted_sum_ / total_weight_ : static_cast<double>(leader_);
    write_shares(predictions.probabilities, query);
    if (classes != 2) {
      write_shares(predictions.scores, query);
    } else if (!predictions.scores.empty()) {
      predictions.scores[query] = (votes_[1] - votes_[0]) / total_weight_;
    }
  }

 private:
  void write_shares(std::span<double> shares, Index query) const {
    if (shares.empty()) return;
    const Index classes = std::ssize(votes_);
    for (Index label = 0; label < classes; ++label) shares[query * classes + label] = votes_[label] / total_weight_;
  }

  Rows rows_;
  std::vector<double> votes_;
  Indices first_ranks_;  ///< Of each class's nearest row.
  Index leader_ = 0;
  Index count_ = 0;
  double total_weight_ = 0;
  double weighted_sum_ = 0;
};

}  // namespace foldwise::knn
