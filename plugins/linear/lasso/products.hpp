#pragma once

#include <unordered_map>

#include "../core/affine.hpp"

namespace foldwise::linear {

/// The weighted products of the centred features with each other and with one target. For a tall design they all come
/// from one Scatter. For a wide one that matrix would be too large, so a column's products are computed when they are
/// first asked for.
class ColumnProducts {
 public:
  ColumnProducts(const Design& design, const Context& context);
  [[nodiscard]] const Means& means() const { return means_; }
  /// The product of each column with the target.
  [[nodiscard]] const arma::vec& cross() const { return cross_; }
  /// The root of each column's product with itself.
  [[nodiscard]] const arma::vec& norms() const { return norms_; }

  /// The product of each column with `column`.
  [[nodiscard]] std::span<const double> with(Index column);

 private:
  void measure_wide();
  template <class Deviation>
  [[nodiscard]] arma::vec products_with(const Deviation& deviation) const;

  const Design& design_;
  arma::vec centre_;
  Means means_;
  arma::vec cross_;
  arma::vec norms_;
  arma::mat all_;
  std::unordered_map<Index, arma::vec> computed_;
};

}  // namespace foldwise::linear
