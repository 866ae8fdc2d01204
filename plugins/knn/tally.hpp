#pragma once

#include <algorithm>
#include <foldwise/predictions.hpp>
#include <numeric>
#include <utility>

namespace foldwise::knn {

/// The weighted mean or vote of one query's neighbours, which are added from the nearest outward.
class Tally {
 public:
  /// `prior_vote` has an entry for each class, and must outlive the tally.
  Tally(const Rows& rows, std::span<const double> prior_vote)
      : rows_(rows), prior_vote_(prior_vote), votes_(rows.class_count()), first_ranks_(rows.class_count()) {}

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

  /// The prior vote counts `prior` times.
  void write(const PredictionBuffers& predictions, Index query, double prior) const {
    const Index classes = std::ssize(votes_);
    if (classes == 0) {
      predictions.values[query] = weighted_sum_ / total_weight_;
      return;
    }
    const double total = total_weight_ + prior * prior_weight_;
    predictions.values[query] = static_cast<double>(winner(prior));
    write_shares(predictions.probabilities, query, prior, total);
    if (classes != 2) {
      write_shares(predictions.scores, query, prior, total);
    } else if (!predictions.scores.empty()) {
      predictions.scores[query] = (votes_for(1, prior) - votes_for(0, prior)) / total;
    }
  }

 private:
  [[nodiscard]] double votes_for(Index label, double prior) const { return votes_[label] + prior * prior_vote_[label]; }

  [[nodiscard]] Index winner(double prior) const {
    if (prior == 0) return leader_;
    const auto standing = [&](Index label) { return std::pair(votes_for(label, prior), -first_ranks_[label]); };
    Index best = leader_;
    for (Index label = 0; label < std::ssize(votes_); ++label) {
      if (standing(label) > standing(best)) best = label;
    }
    return best;
  }

  void write_shares(std::span<double> shares, Index query, double prior, double total) const {
    if (shares.empty()) return;
    const Index classes = std::ssize(votes_);
    for (Index label = 0; label < classes; ++label) shares[query * classes + label] = votes_for(label, prior) / total;
  }

  Rows rows_;
  std::span<const double> prior_vote_;
  double prior_weight_ = std::accumulate(prior_vote_.begin(), prior_vote_.end(), 0.0);
  std::vector<double> votes_;
  Indices first_ranks_;  ///< For each class, the rank of its nearest neighbour. It breaks tied votes.
  Index leader_ = 0;     ///< The class with the most votes, not counting the prior.
  Index count_ = 0;
  double total_weight_ = 0;
  double weighted_sum_ = 0;
};

}  // namespace foldwise::knn
