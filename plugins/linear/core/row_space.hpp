// When terms outnumber rows, slopes under a penalty on |w|^2 lie in the span of the differences between rows. A problem
// restated in an orthonormal basis of that span has fewer columns than rows, and the same solution.
#pragma once

#include <optional>

#include "affine.hpp"
#include "algebra.hpp"

namespace foldwise::linear {

/// An orthonormal basis of the differences between a design's rows, and the coordinates of the rows in it.
class RowSpace {
 public:
  RowSpace(const Design& design, const Context& context);
  [[nodiscard]] Matrix coordinates() const { return as_matrix_transposed(coordinates_); }

  /// Functions of the coordinates, as functions of the terms.
  [[nodiscard]] Affine lift(const Affine& functions) const;

 private:
  void orthonormalize();

  arma::vec origin_;  ///< The first row.
  arma::mat directions_;
  std::optional<Factor> mixing_;  ///< R, if the basis is directions_ R^-1. Without it, directions_ is itself the basis.
  arma::mat coordinates_;
};

inline bool is_wide(const Design& design) { return design.term_count() >= design.count(); }

/// Returns solve(design). A wide design is first restated in its row space, and the solution is lifted back to the
/// terms.
template <class Solve>
Affine in_row_space(const Design& design, const Context& context, const Solve& solve) {
  if (!is_wide(design)) return solve(design);
  const RowSpace space(design, context);
  return space.lift(solve(Design(Terms(space.coordinates()), design.rows())));
}

}  // namespace foldwise::linear
