#pragma once

#include "design.hpp"

namespace foldwise::linear {

/// Affine functions of the terms: function k is levels[k] + (terms - centre)' slopes.col(k). A level is thus the
/// intercept at the centre. One Affine can hold the functions of several settings, one setting's columns after
/// another's.
struct Affine {
  arma::vec centre;
  arma::mat slopes;
  arma::rowvec levels;

  static Affine none(const Design& design);

  /// Adds the functions of `others`, which must have the same centre.
  void append(const Affine& others);

  [[nodiscard]] Index count() const { return static_cast<Index>(levels.n_elem); }
  [[nodiscard]] Affine slice(Index first, Index taken) const;

  /// The functions' values on one block of rows: a row for each row of the block, and a column for each function.
  [[nodiscard]] arma::mat on_block(const Terms& terms, const Selection& block) const;

  /// The same on any number of rows. If they are sparse, they must be consecutive.
  [[nodiscard]] arma::mat on(const Terms& terms, const Selection& rows, const Context& context) const;

  /// The target less the fitted value, for every row of the design. There must be exactly one function.
  [[nodiscard]] arma::vec residuals(const Design& design, const Context& context) const;
};

/// The total weight of a design's rows, and the weighted means of their terms and targets, measured from the design's
/// centre.
struct Means {
  double weight = 0;
  arma::vec terms;
  arma::rowvec targets;

  /// `sums` is the weighted sum of the records, or any multiple of it. Its first entry, the sum of the ones, divides
  /// the rest.
  static Means of(const Design& design, double weight, const arma::rowvec& sums);

  /// The functions with these slopes that pass through the means, which is where a free intercept puts them.
  [[nodiscard]] Affine through(const Design& design, arma::mat slopes) const;
};

/// Where the predictions of several settings on one split go.
struct Cells {
  const CellSink& sink;
  const TrainingSet& training;
  std::span<const Index> settings;
  Index split = 0;

  /// Predicts `rows` for each of `settings`, whose functions follow one another in `functions`. If a coefficient
  /// overflowed, it reports no cell. The host then calls `fit` for each, which reports the failure.
  void put(const Affine& functions, const Terms& terms, const Selection& rows, const Context& context) const;
};

}  // namespace foldwise::linear
