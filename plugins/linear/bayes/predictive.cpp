#include "predictive.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "../core/row_space.hpp"
#include "student_mixture.hpp"

namespace foldwise::linear {
namespace {

/// A degree with a lower posterior probability is left out of the quantiles, to keep the saved model small.
constexpr double least_probability = 1e-8;

bool is_usable(const Predictive& one) {
  const Predictive::Posterior& posterior = one.posterior;
  return one.probability >= least_probability && one.probability <= 1 && posterior.freedom >= 1 &&
         posterior.variance >= 0 && posterior.beyond >= 0 && one.base > 0 &&
         std::isfinite(posterior.freedom + posterior.variance + posterior.beyond + one.base) &&
         posterior.axes.is_finite() && posterior.factors.is_finite() && arma::all(posterior.factors >= 0);
}

void write_predictive(ByteWriter& state, const Predictive& one) {
  const Predictive::Posterior& posterior = one.posterior;
  state.write<Index>(one.mean.n_elem);
  state.write<Index>(posterior.factors.n_elem);
  for (const double number : {one.probability, one.base, posterior.freedom, posterior.variance, posterior.beyond})
    state.write(number);
  for (const arma::mat* matrix : std::initializer_list<const arma::mat*>{
           &one.fit.centre, &one.fit.slopes, &one.fit.levels, &one.mean, &posterior.axes, &posterior.factors})
    write_matrix(state, *matrix);
}

Predictive read_predictive(ByteReader& state, Index most_terms) {
  const auto terms = state.read<Index>();
  const auto axes = state.read<Index>();
  ByteReader::require(terms >= 0 && terms <= most_terms && axes >= 0 && axes <= terms);
  Predictive one;
  Predictive::Posterior& posterior = one.posterior;
  for (double* number : {&one.probability, &one.base, &posterior.freedom, &posterior.variance, &posterior.beyond})
    *number = state.read<double>();
  one.fit.centre = read_matrix(state, terms, 1);
  one.fit.slopes = read_matrix(state, terms, 1);
  one.fit.levels = read_matrix(state, 1, 1);
  one.mean = read_matrix(state, terms, 1);
  posterior.axes = read_matrix(state, terms, axes);
  posterior.factors = read_matrix(state, axes, 1);
  ByteReader::require(is_usable(one));
  return one;
}

/// The centre and the scale for each row. `terms` has a column for each row, and may have further terms.
std::pair<arma::vec, arma::vec> centres_and_scales(const Predictive& one, const arma::mat& terms) {
  const Predictive::Posterior& posterior = one.posterior;
  arma::mat offsets = rectangle(terms, 0, 0, one.mean.n_elem, terms.n_cols);
  offsets.each_col() -= one.mean;
  const double level = one.fit.levels[0] + arma::dot(one.mean - one.fit.centre, one.fit.slopes);
  const arma::mat along = posterior.axes.t() * offsets;
  arma::vec spreads = arma::square(along).t() * posterior.factors + one.base;
  if (posterior.beyond > 0)
    spreads += posterior.beyond * arma::sum(arma::square(offsets - posterior.axes * along), 0).t();
  return {offsets.t() * one.fit.slopes + level,
          arma::sqrt(posterior.variance * spreads) + std::numeric_limits<double>::min()};
}

}  // namespace

Predictive Predictive::of(const Design& design, const Context& context,
                          const std::function<Affine(const Design& tall, Posterior& posterior)>& solve) {
  Predictive one;
  if (is_wide(design)) {
    const RowSpace space(design, context);
    one.fit = space.lift(solve(Design(Terms(space.coordinates()), design.rows()), one.posterior));
    arma::mat& axes = one.posterior.axes;
    const arma::uword count = axes.n_cols;
    axes = axes.is_empty() ? arma::mat(design.term_count(), count)
                           : space.lift({arma::vec(axes.n_rows), axes, arma::rowvec(count)}).slopes;
  } else {
    one.fit = solve(design, one.posterior);
    one.posterior.beyond = 0;
  }
  arma::vec record(design.width());
  arma::vec sums(design.width());
  for (Index row = 0; row < design.count(); ++row) {
    design.write_record(row, design.rows().weight(row), record.memptr());
    sums += record;
  }
  one.mean = design.term_centre() + Means::of(design, sums[0], sums.t()).terms;
  one.base = static_cast<double>(design.count() + 1) / sums[0];
  return one;
}

BayesFit::BayesFit(Affine functions, const Basis& basis, std::vector<Predictive> degrees, const TrainingSet& training,
                   NamedNumbers facts)
    : LinearFit(std::move(functions), basis, training, std::move(facts)),
      expansion_(basis),
      degrees_(std::move(degrees)) {
  std::erase_if(degrees_, std::not_fn(is_usable));
}

BayesFit::BayesFit(ByteReader state, Index column_count)
    : LinearFit(ByteReader(state.read_text()), column_count, 0), expansion_(state, column_count) {
  while (state.remaining() > 0) degrees_.push_back(read_predictive(state, expansion_.terms()));
}

void BayesFit::save(ByteWriter& state) const {
  ByteWriter plain;
  LinearFit::save(plain);
  state.write(plain.bytes());
  expansion_.save(state);
  for (const Predictive& one : degrees_) write_predictive(state, one);
}

void BayesFit::predict_quantile(const Matrix& features, double probability, std::span<double> values,
                                const Context& context) {
  if (degrees_.empty()) throw InvalidInput("it was fitted on too few rows to have a predictive distribution");
  std::vector<double> standard;
  for (const Predictive& one : degrees_) standard.push_back(student_quantile(one.posterior.freedom, probability));
  const Terms terms(features, expansion_);
  for_all_blocks(terms.all(), expansion_.terms(), context, [&](const Selection& block) {
    const arma::mat expanded = terms.centred(block, arma::vec(expansion_.terms()));
    std::vector<std::pair<arma::vec, arma::vec>> located;
    for (const Predictive& one : degrees_) located.push_back(centres_and_scales(one, expanded));
    std::vector<Student> parts(degrees_.size());
    for (Index row = 0; row < block.count; ++row) {
      for (std::size_t index = 0; index < parts.size(); ++index) {
        const double centre = located[index].first[row];
        const double scale = located[index].second[row];
        parts[index] = {degrees_[index].probability, degrees_[index].posterior.freedom, centre, scale,
                        centre + scale * standard[index]};
      }
      values[block[row]] = mixture_quantile(parts, probability);
    }
  });
}

std::unique_ptr<Fitted> BayesModel::load(const SavedState& state, const Context& context) const {
  if (state.version < state_version) return LinearModel::load(state, context);
  ByteReader::require(state.class_count == 0);
  return std::make_unique<BayesFit>(ByteReader(state.bytes), state.column_count);
}

}  // namespace foldwise::linear
