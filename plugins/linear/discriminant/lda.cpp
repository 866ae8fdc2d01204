#include "lda.hpp"

#include "../core/classes.hpp"
#include "../core/row_space.hpp"
#include "class_moments.hpp"

namespace foldwise::linear {

Description LinearDiscriminant::describe() {
  return {.name = "lda",
          .summary = "Linear discriminant analysis: Gaussian classes, one covariance",
          .details =
              "Bayes' rule with the classes' shares as priors and the pooled covariance, whose divisor is n - "
              "classes. A singular covariance is given 1e-9 of each column's variance; with about as many "
              "columns as rows, search over shrink.",
          .capabilities = can::classification | can::weights | can::scores | can::probabilities,
          .parameters = {covariance_shrink_parameter()}};
}

std::unique_ptr<Fitted> LinearDiscriminant::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training);
  const arma::vec standardizers = inverse_deviations(design, context);
  Affine functions =
      is_wide(design) ? fit_wide(design, standardizers, context) : fit_tall(design, standardizers, context);
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, NamedNumbers{});
}

Affine LinearDiscriminant::fit_tall(const Design& design, const arma::vec& standardizers,
                                    const Context& context) const {
  const PresentClasses classes(design.rows());
  arma::mat means(design.term_count(), classes.count());
  arma::mat pooled(design.term_count(), design.term_count());
  double weight = 0;
  for (Index index = 0; index < classes.count(); ++index) {
    const ClassMoments moments(design, classes.labels[index], context);
    means.col(index) = moments.mean;
    pooled += moments.scatter;
    weight += moments.weight;
  }
  const arma::vec shares(classes.shares);
  const arma::vec overall = means * shares;
  means.each_col() -= overall;
  const double divisor = weight * static_cast<double>(design.count() - classes.count()) / design.count();
  arma::mat slopes =
      shrunken_covariance(pooled, divisor, standardizers, shrink_).solve(means.each_col() % standardizers);
  slopes.each_col() %= standardizers;
  arma::rowvec levels = arma::log(shares).t();
  for (Index index = 0; index < classes.count(); ++index) {
    levels[index] -= arma::dot(slopes.col(index), overall + means.col(index) / 2);
  }
  return classes.scores({design.term_centre(), std::move(slopes), std::move(levels)});
}

/// After the columns are standardized, the shrinkage adds a multiple of the identity. That is the same in every
/// orthonormal basis, so the fit can be done in the row space.
Affine LinearDiscriminant::fit_wide(const Design& design, const arma::vec& standardizers,
                                    const Context& context) const {
  arma::mat standardized = design.terms().centred(design.all(), design.term_centre());
  standardized.each_col() %= standardizers;
  const Affine functions =
      in_row_space(Design(Terms(as_matrix_transposed(standardized)), design.rows()), context,
                   [&](const Design& tall) { return fit_tall(tall, arma::ones(tall.term_count()), context); });
  return {design.term_centre(), functions.slopes.each_col() % standardizers,
          functions.levels - functions.centre.t() * functions.slopes};
}

}  // namespace foldwise::linear
