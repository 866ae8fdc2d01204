#include "path.hpp"

#include "../core/row_space.hpp"
#include "../core/sparse_copy.hpp"
#include "../newton/solver.hpp"
#include "elastic.hpp"
#include "solver.hpp"

namespace foldwise::linear {
namespace {

struct LogisticPath {
  const Penalties& penalties;
  const TrainingSet& training;
  Terms test;
  const CellSink& cells;
  const Context& context;

  void put(const Affine& scores, std::span<const Index> settings) const {
    Cells{cells, training, settings}.put(scores, test, test.all(), context);
  }

  /// Appends solutions to `solved` for the remaining penalties, and stops at the first that is not Status::settled. On
  /// single-precision rows, `rounded`, it also stops at the first that is not well conditioned.
  void extend(const Design& tall, const RoundedRows* rounded, Affine& solved) const {
    Likelihood likelihood(tall, context);
    if (rounded != nullptr) likelihood.read_from(*rounded);
    LogisticSolver solver(likelihood, context);
    for (const double lambda : std::span(penalties.lambdas).subspan(solved.count() / tall.outputs())) {
      const auto [point, status] = solver.minimize({lambda});
      if (status != LogisticSolution::Status::settled || (rounded != nullptr && !solver.is_well_conditioned())) return;
      solved.append(likelihood.scores(point));
    }
  }

  void with_hessian(const Design& design) const {
    const Affine scores = in_row_space(design, context, [&](const Design& tall) {
      Affine solved = Affine::none(tall);
      if (const std::optional<RoundedRows> rounded = RoundedRows::of(tall, context)) extend(tall, &*rounded, solved);
      extend(tall, nullptr, solved);
      return solved;
    });
    put(scores, std::span(penalties.settings).first(scores.count() / design.outputs()));
  }

  /// Like LogisticSolver, it stops where the objective may be too flat to determine the scores.
  void without_hessian(const Design& design) const {
    Likelihood likelihood(design, context);
    TruncatedNewton solver(likelihood, context);
    const arma::vec variances = arma::sum(likelihood.curvature().diagonal, 1);
    const double negligible =
        negligible_lambda(arma::accu(design.sparse()->moments(variances, context).squares), design.count());
    for (std::size_t place = 0; place < penalties.lambdas.size(); ++place) {
      const double lambda = penalties.lambdas[place];
      if (lambda < negligible || !solver.minimize(lambda) || has_flat_levels(likelihood, solver.objective())) return;
      put(likelihood.scores(solver.point()), {&penalties.settings[place], 1});
    }
  }

  void with_l1(const Design& design, double l1) const {
    ElasticLogistic solver(design, l1, context);
    for (std::size_t place = 0; place < penalties.lambdas.size() && solver.minimize(penalties.lambdas[place]);
         ++place) {
      put(solver.scores(), {&penalties.settings[place], 1});
    }
  }
};

}  // namespace

void put_logistic_path(const TrainingSet& training, const Penalties& penalties, double l1, const Matrix& test,
                       const CellSink& cells, const Context& context) {
  const LogisticPath path{penalties, training, Terms(test), cells, context};
  if (l1 > 0) return path.with_l1(Design(training), l1);
  if (const SparseCopy copy(training.features); !copy.empty()) {
    const Design design(Terms(copy.matrix()), training.rows);
    if (!design.needs_iterative_solver()) return path.with_hessian(design);
  }
  const Design design(training);
  design.needs_iterative_solver() ? path.without_hessian(design) : path.with_hessian(design);
}

}  // namespace foldwise::linear
