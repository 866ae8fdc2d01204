#include "solver.hpp"

#include <algorithm>
#include <cmath>

#include "../core/algebra.hpp"
#include "../core/penalties.hpp"
#include "proximal_newton.hpp"

namespace foldwise::linear {

Index ElasticNet::Solution::nonzero_slopes() const {
  return static_cast<Index>(arma::accu(point != 0) - arma::accu(point.row(0) != 0));
}

ElasticNet::ElasticNet(SummedLoss& loss, double l1, const Context& context)
    : loss_(loss),
      context_(context),
      l1_(l1),
      store_(loss.design(), context),
      repeated_(l1 == 1 ? find_repeated_columns(loss.design(), context) : std::vector<bool>(loss.height())) {
  on_ladder_.point = loss.start();
  first_loss_ = loss.evaluate_scores(arma::repmat(on_ladder_.point.row(0), loss.design().count(), 1));
  on_ladder_.gradient = loss.design().transposed_times(loss.residuals(), context);
  require_finite(on_ladder_.gradient);
  on_ladder_.gradient.row(0).zeros();
  strongest_ = arma::abs(on_ladder_.gradient).max() / l1;
  if (!std::isnormal(strongest_)) return;
  next_rung_ = rung_above(strongest_) - 1;
  rungs_left_ = 8 * rungs_per_decade;
}

ElasticNet::Solution ElasticNet::solve(double lambda) {
  if (lambda >= strongest_) return on_ladder_;
  for (; rungs_left_ > 0 && penalty_at_rung(next_rung_) >= lambda; --rungs_left_) {
    descend(on_ladder_, penalty_at_rung(next_rung_--), 1e-7);
  }
  Solution solution = on_ladder_;
  descend(solution, lambda, 1e-17);
  return solution;
}

void ElasticNet::descend(Solution& solution, double lambda, double tolerance) {
  const double bound = penalty(lambda).absolute;
  Indices working = places_in_use(solution.point);
  for (int round = 0;; ++round) {
    // As in the strong rule (Tibshirani and others 2012), coefficients that are close to entering join the working set
    // too. That usually saves another pass over all the columns.
    const Indices entering = candidates(solution.gradient, working, 0.8 * bound);
    const auto violates = [&](Index place) { return std::abs(solution.gradient[place]) > bound * (1 + 1e-10); };
    if (round > 0 && std::none_of(entering.begin(), entering.end(), violates)) return;
    working.insert(working.end(), entering.begin(), entering.end());
    std::sort(working.begin(), working.end());

    const WorkingSet set(loss_, store_, working, penalty(lambda));
    ProximalNewton newton(loss_, set, set.read(solution.point), context_);
    solution.converged = newton.minimize(tolerance, 1e-28 * first_loss_);
    set.write(newton.values(), solution.point);
    solution.gradient = loss_.design().transposed_times(loss_.residuals(), context_);
  }
}

/// The levels and the nonzero slopes.
Indices ElasticNet::places_in_use(const arma::mat& point) const {
  Indices places;
  for (Index output = 0; output < loss_.outputs(); ++output) {
    for (Index row = 0; row < loss_.height(); ++row) {
      if (row == 0 || point.at(row, output) != 0) places.push_back(output * loss_.height() + row);
    }
  }
  return places;
}

/// The coefficients outside `working` whose gradient exceeds the threshold. If they are many, only the steepest.
Indices ElasticNet::candidates(const arma::mat& gradient, const Indices& working, double threshold) const {
  Indices places;
  for (Index place = 0; place < static_cast<Index>(gradient.n_elem); ++place) {
    if (std::abs(gradient[place]) > threshold && !repeated_[place % loss_.height()] &&
        !std::binary_search(working.begin(), working.end(), place)) {
      places.push_back(place);
    }
  }
  const Index most = std::min(std::ssize(places), 100 + 2 * std::ssize(working));
  std::nth_element(places.begin(), places.begin() + most, places.end(), [&](Index left, Index right) {
    return std::pair(-std::abs(gradient[left]), left) < std::pair(-std::abs(gradient[right]), right);
  });
  places.resize(most);
  return places;
}

double ElasticNet::effective_parameters(const Solution& solution, double lambda) {
  const WorkingSet set(loss_, store_, places_in_use(solution.point), penalty(lambda));
  double entries = 0;
  for (Index index = 0; index < set.size(); ++index) entries += static_cast<double>(set[index].column->values.size());
  if (set.size() > 2000 || entries * static_cast<double>(set.size()) > 2e9) return undefined;

  const Curvature curvature = loss_.curvature();
  arma::mat hessian = arma::eye(set.size(), set.size());
  for (Index index = 0; index < set.size(); ++index) {
    context_.throw_if_cancelled();
    hessian.col(index) = set.hessian_times(curvature, hessian.col(index));
  }
  // With an output for each class, adding a constant to all levels changes nothing, so the first level is held fixed.
  const Index held = curvature.probabilities.is_empty() ? 0 : 1;
  const std::optional<Factor> factor = Factor::of(rectangle(hessian, held, held, set.size() - held, set.size() - held));
  if (!factor) return undefined;
  const arma::vec inverse = factor->inverse_diagonal();
  double trace = 0;
  for (Index index = held; index < set.size(); ++index) trace += 1 - set[index].penalty.squared * inverse[index - held];
  return trace;
}

}  // namespace foldwise::linear
