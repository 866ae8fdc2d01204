#include "folds.hpp"

#include <algorithm>
#include <optional>

#include "solver.hpp"

namespace foldwise::linear {
namespace {

/// The Gram matrices of all the rows and of each test set. Those of the leading test sets that do not overlap are kept
/// and summed, so that k-fold cross-validation reads each row once.
class FoldGrams {
 public:
  FoldGrams(const Design& design, std::span<const Split> splits, const Context& context)
      : design_(design), splits_(splits), context_(context) {
    // What is kept stays below a quarter of the data's size.
    const Index most_kept = std::min({std::ssize(splits), design.count() / (4 * design.width()), Index{64}});
    std::vector<char> covered(design.count());
    const auto is_covered = [&](Index row) { return covered[row] != 0; };
    for (const Split& split : splits.first(most_kept)) {
      if (std::any_of(split.test.begin(), split.test.end(), is_covered)) break;
      for (const Index row : split.test) covered[row] = 1;
      kept_.emplace_back();
    }
    Indices rest;
    for (Index row = 0; row < design.count(); ++row) {
      if (!is_covered(row)) rest.push_back(row);
    }
    total_ = gram_matrix(design, Selection::of(rest), context);
    for_each_split(std::ssize(kept_), context, [&](Index split) { kept_[split] = of_test_rows(split); });
    for (const arma::mat& gram : kept_) total_ += gram;
  }

  /// Returns none if the training rows have so little of the weight that the subtraction would lose too many digits.
  [[nodiscard]] std::optional<Scatter> training_scatter(Index split) const {
    const arma::mat gram = total_ - (split < std::ssize(kept_) ? kept_[split] : of_test_rows(split));
    if (gram(0, 0) < least_training_share * total_(0, 0)) return std::nullopt;
    Scatter scatter(design_, gram);
    for (Index term = 0; term < design_.term_count(); ++term) scatter.magnitudes[term] = total_(term + 1, term + 1);
    return scatter;
  }

 private:
  [[nodiscard]] arma::mat of_test_rows(Index split) const {
    return gram_matrix(design_, Selection::of(splits_[split].test), context_);
  }

  const Design& design_;
  std::span<const Split> splits_;
  const Context& context_;
  std::vector<arma::mat> kept_;
  arma::mat total_;
};

/// The matrix A that takes the shared columns to those of one split, but for the offsets.
class ColumnMap {
 public:
  ColumnMap(const Folds& folds, Index split) : targets_(folds.data.features.columns), factors_(targets_.size()) {
    std::vector<double> offsets(targets_.size());
    folds.merging(split, {targets_, offsets, factors_});
    for (Index column = 0; column < std::ssize(targets_); ++column) {
      if (targets_[column] >= 0) used_.push_back(column);
      width_ = std::max(width_, targets_[column] + 1);
    }
  }

  /// Whether a column is so small that its squares in the Gram matrix may have underflowed.
  [[nodiscard]] bool magnifies_underflow() const {
    return std::ranges::any_of(factors_, [](double factor) { return std::abs(factor) > 1e140; });
  }

  /// With the terms A'TA. The means stay those of the shared columns.
  [[nodiscard]] Scatter merged(const Scatter& shared) const {
    arma::mat terms(width_, width_);
    arma::mat cross(width_, shared.cross.n_cols);
    arma::vec lengths(width_);
    for (const Index column : used_) {
      const double factor = factors_[column];
      double* sums = terms.colptr(targets_[column]);
      for (const Index row : used_) sums[targets_[row]] += factors_[row] * shared.terms.at(row, column) * factor;
      cross.row(targets_[column]) += factor * shared.cross.row(column);
      lengths[targets_[column]] += std::abs(factor) * std::sqrt(shared.magnitudes[column]);
    }
    return {shared.means, std::move(terms), std::move(cross), arma::square(lengths)};
  }

  /// The slopes on the shared columns that predict as `slopes` do on the split's.
  [[nodiscard]] arma::mat spread(const arma::mat& slopes) const {
    arma::mat shared(targets_.size(), slopes.n_cols);
    for (const Index column : used_) shared.row(column) = factors_[column] * slopes.row(targets_[column]);
    return shared;
  }

 private:
  Indices targets_;
  std::vector<double> factors_;
  Indices used_;
  Index width_ = 0;
};

}  // namespace

void put_ridge_folds(const Design& design, const Penalties& penalties, const Folds& folds, const CellSink& cells,
                     const Context& context) {
  const FoldGrams grams(design, folds.splits, context);
  for_each_split(std::ssize(folds.splits), context, [&](Index split) {
    const std::optional<Scatter> scatter = grams.training_scatter(split);
    if (!scatter) return;
    const ColumnMap columns(folds, split);
    if (columns.magnifies_underflow()) return;
    const Scatter merged = columns.merged(*scatter);
    arma::mat slopes = columns.spread(NormalEquations{merged}.solve_while_trusted(penalties.lambdas, context));
    const auto solved = std::span(penalties.settings).first(slopes.n_cols / design.outputs());
    if (solved.empty()) return;
    Cells{cells, folds.data, solved, split}.put(scatter->means.through(design, std::move(slopes)), design.terms(),
                                                Selection::of(folds.splits[split].test), context);
  });
}

}  // namespace foldwise::linear
