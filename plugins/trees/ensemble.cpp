#include "ensemble.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "descent.hpp"

namespace foldwise::trees {
namespace {

double number_from(Link link, double sum, Index tree_count) {
  if (link == Link::mean) return sum / static_cast<double>(tree_count);
  // The limits keep the prediction finite and above 0, as the Poisson and gamma deviances need.
  return link == Link::exponential ? std::exp(std::clamp(sum, -700.0, 700.0)) : sum;
}

void write_log_odds(double log_odds, const PredictionBuffers& row) {
  row.values[0] = log_odds > 0 ? 1 : 0;
  if (!row.scores.empty()) row.scores[0] = log_odds;
  if (row.probabilities.empty()) return;
  row.probabilities[0] = 1 / (1 + std::exp(log_odds));
  row.probabilities[1] = 1 / (1 + std::exp(-log_odds));
}

void write_softmax(std::span<const double> sums, const PredictionBuffers& row) {
  const auto highest = std::max_element(sums.begin(), sums.end());
  row.values[0] = static_cast<double>(highest - sums.begin());
  if (!row.scores.empty()) std::copy(sums.begin(), sums.end(), row.scores.begin());
  if (row.probabilities.empty()) return;
  std::transform(sums.begin(), sums.end(), row.probabilities.begin(),
                 [&](double sum) { return std::exp(sum - *highest); });
  const double total = std::accumulate(row.probabilities.begin(), row.probabilities.end(), 0.0);
  for (double& probability : row.probabilities) probability /= total;
}

void write_votes(std::span<const double> votes, const PredictionBuffers& row) {
  const double total = std::accumulate(votes.begin(), votes.end(), 0.0);
  const auto write_shares = [&](std::span<double> shares) {
    for (std::size_t label = 0; label < shares.size(); ++label) shares[label] = votes[label] / total;
  };
  row.values[0] = static_cast<double>(std::max_element(votes.begin(), votes.end()) - votes.begin());
  write_shares(row.probabilities);
  write_shares(row.scores);
  if (votes.size() == 2 && !row.scores.empty()) row.scores[0] = (votes[1] - votes[0]) / total;
}

/// How many sums a row has, or 0 if the link does not suit the task.
Index sums_per_row(Link link, Index class_count) {
  switch (link) {
    case Link::mean:
    case Link::identity:
    case Link::exponential:
      return class_count == 0 ? 1 : 0;
    case Link::votes:
      return class_count;
    case Link::logistic:
      return class_count == 2 ? 1 : 0;
    case Link::softmax:
      return class_count == 2 ? 0 : class_count;
  }
  return 0;
}

}  // namespace

Ensemble::Ensemble(Link link, std::vector<double> start, std::vector<Tree> trees)
    : link_(link), start_(std::move(start)), trees_(std::move(trees)) {}

Ensemble Ensemble::read(const SavedState& saved) {
  ByteReader state(saved.bytes);
  const auto link = static_cast<Link>(state.read<std::uint8_t>());
  std::vector<double> start = state.read_vector<double>();
  ByteReader::require(!start.empty() && std::ssize(start) == sums_per_row(link, saved.class_count));
  for (const double sum : start) ByteReader::require(std::isfinite(sum));
  std::vector<Tree> trees;
  for (auto left = state.read<Index>(); left > 0; --left)
    trees.push_back(Tree::read(state, saved.column_count, std::ssize(start)));
  ByteReader::require(!trees.empty() && state.remaining() == 0);
  return {link, std::move(start), std::move(trees)};
}

void Ensemble::save(ByteWriter& state) const {
  state.write(static_cast<std::uint8_t>(link_));
  state.write(start_);
  state.write<Index>(std::ssize(trees_));
  for (const Tree& tree : trees_) tree.save(state);
}

void Ensemble::predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) {
  Stages(*this, features).predict(std::ssize(trees_), predictions, context);
}

NamedNumbers Ensemble::facts() const {
  double leaves = 0;
  for (const Tree& tree : trees_) leaves += static_cast<double>(tree.nodes.size() + 1);
  return {{"trees.count", static_cast<double>(trees_.size())}, {"trees.leaves", leaves}};
}

Ensemble::Stages::Stages(const Ensemble& ensemble, const Matrix& features) : ensemble_(ensemble), features_(features) {
  sums_.reserve(features.rows * ensemble.start_.size());
  for (Index row = 0; row < features.rows; ++row)
    sums_.insert(sums_.end(), ensemble.start_.begin(), ensemble.start_.end());
}

void Ensemble::Stages::predict(Index tree_count, const PredictionBuffers& predictions, const Context& context) {
  add_leaves(std::span(ensemble_.trees_).subspan(added_, tree_count - added_), features_, sums_, context);
  added_ = tree_count;
  const Link link = ensemble_.link_;
  const std::size_t outputs = ensemble_.start_.size();
  for (Index row = 0; row < features_.rows; ++row) {
    const auto sums = std::span(sums_).subspan(row * outputs, outputs);
    if (link == Link::votes) {
      write_votes(sums, predictions.slice(row, 1));
    } else if (link == Link::logistic) {
      write_log_odds(sums[0], predictions.slice(row, 1));
    } else if (link == Link::softmax) {
      write_softmax(sums, predictions.slice(row, 1));
    } else {
      predictions.values[row] = number_from(link, sums[0], tree_count);
    }
  }
}

}  // namespace foldwise::trees
