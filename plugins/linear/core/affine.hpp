#pragma once

#include "decision.hpp"
#include "design.hpp"

namespace foldwise::linear {

/// The functions levels + (terms - centre)' slopes, a column for each. Those of several settings lie side by side.
struct Affine {
  arma::vec centre;
  arma::mat slopes;
  arma::rowvec levels;

  static Affine none(const Design& design) { return {design.term_centre(), arma::mat(design.term_count(), 0), {}}; }

  /// `others` have the same centre.
  void append(const Affine& others) {
    slopes = arma::join_rows(slopes, others.slopes);
    levels = arma::join_rows(levels, others.levels);
  }

  [[nodiscard]] Index count() const { return static_cast<Index>(levels.n_elem); }

  [[nodiscard]] Affine slice(Index first, Index taken) const {
    return {centre, rectangle(slopes, 0, first, slopes.n_rows, taken), rectangle(levels, 0, first, 1, taken)};
  }

  /// The values on a few rows, a row for each.
  [[nodiscard]] arma::mat on_block(const Terms& terms, const Selection& block) const {
    arma::mat values = terms.centred(block, centre).t() * slopes;
    for (Index function = 0; function < count(); ++function) values.col(function) += levels[function];
    return values;
  }

  /// The same on any number of rows.
  [[nodiscard]] arma::mat on(const Terms& terms, const Selection& rows, const Context& context) const {
    if (rows.count <= block_rows) return on_block(terms, rows);
    arma::mat values(rows.count, count(), arma::fill::none);
    for_all_blocks(rows, centre.n_elem, context, [&](const Selection& block) {
      values.submat(block.first - rows.first, 0, arma::size(block.count, count())) = on_block(terms, block);
    });
    return values;
  }

  /// Of a single function, on every row.
  [[nodiscard]] arma::vec residuals(const Design& design, const Context& context) const {
    return as_armadillo(design.rows().targets) - on(design.terms(), design.all(), context);
  }
};

/// The total weight of a design's records, and their means less its centre.
struct Means {
  double weight = 0;
  arma::vec terms;
  arma::rowvec targets;

  /// From any multiple of the weighted sum of the records.
  static Means of(const Design& design, double weight, const arma::rowvec& sums) {
    const arma::rowvec means = sums / sums[0];
    return {weight, rectangle(means, 0, 1, 1, design.term_count()).t(), means.tail(design.outputs())};
  }

  /// The functions with these slopes that pass through the means, which is where a free intercept puts them.
  [[nodiscard]] Affine through(const Design& design, arma::mat slopes) const {
    const arma::rowvec own_levels = design.target_centre() + targets;
    arma::rowvec levels = arma::repmat(own_levels, 1, slopes.n_cols / targets.n_elem) - terms.t() * slopes;
    return {design.term_centre(), std::move(slopes), std::move(levels)};
  }
};

/// Where the predictions of several settings on one split go.
struct Cells {
  const CellSink& sink;
  const TrainingSet& training;
  std::span<const Index> settings;
  Index split = 0;

  /// `functions` holds those of each of `settings` in turn. If they overflowed, the plain fit is left to say so.
  void put(const Affine& functions, const Terms& terms, const Selection& rows, const Context& context) const {
    if (!functions.slopes.is_finite() || !functions.levels.is_finite()) return;
    constexpr Index most_values = Index{1} << 22;
    const Index classes = training.rows.class_count();
    const Index outputs = output_count(classes);
    const Index at_once = std::max<Index>(most_values / (rows.count * outputs + 1), 1);
    PredictionStore store = PredictionStore::with_room(rows.count, classes, training.outputs);
    for (Index first = 0; first < std::ssize(settings); first += at_once) {
      const Index count = std::min(at_once, std::ssize(settings) - first);
      const arma::mat values = functions.slice(first * outputs, count * outputs).on(terms, rows, context);
      for (Index index = 0; index < count; ++index) {
        publish(values.colptr(index * outputs), rows.count, store.buffers());
        sink(settings[first + index], split, store.view());
      }
    }
  }
};

}  // namespace foldwise::linear
