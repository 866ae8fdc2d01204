#include "qda.hpp"

#include <cmath>

#include "../core/classes.hpp"
#include "../core/decision.hpp"
#include "../core/facts.hpp"
#include "../core/linear_model.hpp"
#include "class_moments.hpp"

namespace foldwise::linear {
namespace {

/// A class's score is level - |whitening' (x - centre - mean)|^2 / 2.
struct GaussianClass {
  Index label = 0;
  double level = 0;
  arma::vec mean;
  arma::mat whitening;
};

class QuadraticFit : public Fitted {
 public:
  QuadraticFit(arma::vec centre, std::vector<GaussianClass> classes, NamedNumbers facts)
      : centre_(std::move(centre)), classes_(std::move(classes)), facts_(std::move(facts)) {}

  QuadraticFit(ByteReader state, Index column_count, Index class_count) : centre_(read_matrix(state, column_count, 1)) {
    do {
      const GaussianClass one{state.read<Index>(), state.read<double>(), read_matrix(state, column_count, 1),
                              read_matrix(state, column_count, column_count)};
      const Index lowest_label = classes_.empty() ? 0 : classes_.back().label + 1;
      ByteReader::require(one.label >= lowest_label && one.label < class_count && std::isfinite(one.level));
      classes_.push_back(one);
    } while (state.remaining() > 0);
  }

  void save(ByteWriter& state) const override {
    write_matrix(state, centre_);
    for (const GaussianClass& one : classes_) {
      state.write(one.label);
      state.write(one.level);
      write_matrix(state, one.mean);
      write_matrix(state, one.whitening);
    }
  }

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override {
    const Terms terms(features);
    for_all_blocks(terms.all(), features.columns, context, [&](const Selection& block) {
      arma::mat scores = log_odds(terms.centred(block, centre_), predictions.class_count);
      if (predictions.class_count == 2) scores.col(0) = scores.col(1) - scores.col(0);
      publish(scores.memptr(), block.count, predictions.slice(block.first, block.count));
    });
  }

  [[nodiscard]] NamedNumbers facts() const override { return facts_; }

 private:
  /// The log-odds of each class against the likeliest one. `block` has a column for each row of data, and the result
  /// has a row for each.
  [[nodiscard]] arma::mat log_odds(const arma::mat& block, Index class_count) const {
    arma::mat present(block.n_cols, classes_.size());
    for (std::size_t index = 0; index < classes_.size(); ++index) {
      const GaussianClass& one = classes_[index];
      const arma::mat whitened = arma::mat(block.each_col() - one.mean).t() * one.whitening;
      present.col(index) = one.level - arma::sum(arma::square(whitened), 1) / 2;
    }
    present.each_col() -= arma::vec(arma::max(present, 1));
    arma::mat all = arma::repmat(arma::min(present, 1) - absent_class_gap, 1, class_count);
    for (std::size_t index = 0; index < classes_.size(); ++index) all.col(classes_[index].label) = present.col(index);
    return all;
  }

  arma::vec centre_;
  std::vector<GaussianClass> classes_;
  NamedNumbers facts_;
};

}  // namespace

Description QuadraticDiscriminant::describe() {
  return {.name = "qda",
          .summary = "Quadratic discriminant analysis: a covariance for each class",
          .details =
              "Bayes' rule with the classes' shares as priors and each class's covariance, whose divisor is "
              "its size - 1. A singular covariance is given 1e-9 of each column's variance, which leaves a "
              "class with fewer rows than columns hardly ever predicted; search over shrink then.",
          .capabilities = can::classification | can::weights | can::scores | can::probabilities,
          .parameters = {covariance_shrink_parameter()}};
}

std::unique_ptr<Fitted> QuadraticDiscriminant::fit(const TrainingSet& training, const Context& context) const {
  const Index columns = training.features.columns;
  const PresentClasses present(training.rows);
  if (columns * columns * present.count() > Index{1} << 27) {
    throw Failure("a covariance for each class would take over 1 GB; use lda, or fewer columns");
  }
  const Design design(training);
  const arma::vec standardizers = inverse_deviations(design, context);
  std::vector<GaussianClass> classes;
  for (Index index = 0; index < present.count(); ++index) {
    const ClassMoments moments(design, present.labels[index], context);
    const double divisor = moments.weight * static_cast<double>(moments.count - 1) / moments.count;
    const Factor covariance = shrunken_covariance(moments.scatter, divisor, standardizers, shrink_);
    classes.push_back({present.labels[index], std::log(present.shares[index]) - covariance.log_determinant() / 2,
                       moments.mean, covariance.inverse_upper().each_col() % standardizers});
  }
  NamedNumbers facts;
  add_vc_dimension(facts, columns * (columns + 3) / 2, present.class_count);
  return std::make_unique<QuadraticFit>(design.term_centre(), std::move(classes), std::move(facts));
}

std::unique_ptr<Fitted> QuadraticDiscriminant::load(const SavedState& state, const Context& /*context*/) const {
  return std::make_unique<QuadraticFit>(ByteReader(state.bytes), state.column_count, state.class_count);
}

}  // namespace foldwise::linear
