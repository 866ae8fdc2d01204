#include "products.hpp"

#include "../core/row_kernels.hpp"
#include "../core/row_space.hpp"
#include "../core/scatter.hpp"

namespace foldwise::linear {

ColumnProducts::ColumnProducts(const Design& design, const Context& context)
    : design_(design), centre_(design.term_centre()) {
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

std::span<const double> ColumnProducts::with(Index column) {
  if (!all_.is_empty()) return {all_.colptr(column), all_.n_rows};
  arma::vec& products = computed_[column];
  if (products.is_empty()) {
    const Matrix& features = design_.terms().features;
    products = products_with([&](Index row) { return features(row, column) - centre_[column] - means_.terms[column]; });
  }
  return products;
}

void ColumnProducts::measure_wide() {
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

/// The product of each column with a centred variable, whose value on a row is deviation(row).
template <class Deviation>
arma::vec ColumnProducts::products_with(const Deviation& deviation) const {
  std::vector<double> factors(design_.count());
  for (Index row = 0; row < design_.count(); ++row) factors[row] = design_.rows().weight(row) * deviation(row);
  arma::vec products(design_.term_count());
  accumulate_rows(design_.terms().features, centre_.memptr(), factors.data(), products.memptr());
  return products;
}

}  // namespace foldwise::linear
