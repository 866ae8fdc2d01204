#pragma once

#include <unordered_map>

#include "../core/row_kernels.hpp"
#include "../core/row_space.hpp"
#include "../core/scatter.hpp"

namespace foldwise::linear {

/// The Scatter of unexpanded features and one target. For a wide design, a column of it is computed when first asked.
class ColumnProducts {
 public:
  ColumnProducts(const Design& design, const Context& context) : design_(design), centre_(design.term_centre()) {
    if (is_wide(design)) {
      measure_wide();
      return;
    }
    Scatter scatter(design, context);
    means_ = scatter.means;
    cross_ = scatter.cross;
    norms_ = arma::sqrt(arma::abs(scatter.terms.diag()));
    all_ = std::move(scatter.terms);
  }

  [[nodiscard]] const Means& means() const { return means_; }
  /// Of each column with the target.
  [[nodiscard]] const arma::vec& cross() const { return cross_; }
  /// The root of each column's product with itself.
  [[nodiscard]] const arma::vec& norms() const { return norms_; }

  /// Of each column with this one.
  [[nodiscard]] std::span<const double> with(Index column) {
    if (!all_.is_empty()) return {all_.colptr(column), all_.n_rows};
    arma::vec& products = computed_[column];
    if (products.is_empty()) {
      const Matrix& features = design_.terms().features;
      products =
          products_with([&](Index row) { return features(row, column) - centre_[column] - means_.terms[column]; });
    }
    return products;
  }

 private:
  void measure_wide() {
    arma::vec record(design_.width());
    arma::vec sums(design_.width());
    arma::vec squares(design_.width());
    for (Index row = 0; row < design_.count(); ++row) {
      design_.write_record(row, 1, record.memptr());
      sums += design_.rows().weight(row) * record;
      squares += design_.rows().weight(row) * arma::square(record);
    }
    means_ = Means::of(design_, sums[0], sums.t());
    norms_ = arma::sqrt(arma::abs(squares.subvec(1, design_.term_count()) - sums[0] * arma::square(means_.terms)));
    const double centre = design_.target_centre()[0];
    cross_ = products_with([&](Index row) { return design_.target(row, 0) - centre - means_.targets[0]; });
  }

  /// `deviation` gives a row's value less the mean.
  template <class Deviation>
  [[nodiscard]] arma::vec products_with(const Deviation& deviation) const {
    std::vector<double> factors(design_.count());
    for (Index row = 0; row < design_.count(); ++row) factors[row] = design_.rows().weight(row) * deviation(row);
    arma::vec products(design_.term_count());
    accumulate_rows(design_.terms().features, centre_.memptr(), factors.data(), products.memptr());
    return products;
  }

  const Design& design_;
  arma::vec centre_;
  Means means_;
  arma::vec cross_;
  arma::vec norms_;
  arma::mat all_;
  std::unordered_map<Index, arma::vec> computed_;
};

}  // namespace foldwise::linear
