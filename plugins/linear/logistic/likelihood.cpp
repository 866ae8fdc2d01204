#include "likelihood.hpp"

#include "log_loss.hpp"

namespace foldwise::linear {
namespace {

bool is_binary(const PresentClasses& classes) { return classes.class_count == 2 && classes.count() == 2; }

}  // namespace

Likelihood::Likelihood(const Design& design, const PresentClasses& classes, const Context& context)
    : SummedLoss(design, is_binary(classes) ? 1 : classes.count(), context),
      classes_(classes),
      labels_(design.count()) {
  std::vector<double> outputs(classes_.class_count);
  for (Index index = 0; index < classes_.count(); ++index) outputs[classes_.labels[index]] = index;
  for (Index row = 0; row < design.count(); ++row) labels_[row] = outputs[design.rows().label(row)];
}

arma::mat Likelihood::start() const {
  arma::mat point(height(), outputs());
  const arma::rowvec levels = arma::log(arma::rowvec(classes_.shares));
  if (is_binary(classes_)) {
    point[0] = levels[1] - levels[0];
  } else {
    point.row(0) = levels - arma::accu(levels) / outputs();
  }
  return point;
}

Curvature Likelihood::curvature() const {
  if (outputs() == 1) return {variances(0)};
  Curvature curvature{arma::mat(arma::size(residuals())), arma::mat(arma::size(residuals())), weights()};
  for (Index output = 0; output < outputs(); ++output) {
    curvature.diagonal.col(output) = variances(output);
    curvature.probabilities.col(output) = probabilities(output);
  }
  return curvature;
}

Affine Likelihood::scores(const arma::mat& point) const {
  return is_binary(classes_) ? functions(point) : classes_.scores(functions(point));
}

arma::vec Likelihood::probabilities(Index output) const {
  arma::vec probabilities = residuals().col(output) / weights();
  const auto own = static_cast<double>(is_binary(classes_) ? 1 : output);
  for (Index row = 0; row < design().count(); ++row) probabilities[row] += labels_[row] == own ? 1 : 0;
  return probabilities;
}

arma::vec Likelihood::variances(Index output) const {
  const arma::vec sizes = arma::abs(residuals().col(output));
  return sizes % (1 - sizes / weights());
}

double Likelihood::differentiate(arma::mat& scores, const Selection& block) const {
  // The only class has the probability 1, whatever its score.
  if (class_count() == 1) {
    std::fill_n(&scores[block.first], block.count, 0.0);
    return 0;
  }
  return differentiate_log_loss(
      {&scores[block.first], design().count(), outputs(), block.count, &labels_[block.first], &weights()[block.first]});
}

}  // namespace foldwise::linear
