#include "model.hpp"

#include "../core/row_space.hpp"
#include "folds.hpp"

namespace foldwise::linear {

Description LeastSquares::describe() {
  return {.name = "linear",
          .summary = "Least squares, on the features or on polynomials or waves of each",
          .details =
              "Minimizes the weighted sum of squared residuals by QR. A term that earlier ones explain gets "
              "the coefficient 0; with as many terms as rows, the shortest solution is taken. Indicator "
              "columns are not expanded. For classes it regresses each class's indicator, coded -1 and +1, "
              "which gives scores but no probabilities.",
          .capabilities = can::regression | can::classification | can::weights | can::scores,
          .parameters = Expansion::parameters()};
}

std::unique_ptr<Fitted> LeastSquares::fit(const TrainingSet& training, const Context& context) const {
  const Design design(training, expansion_);
  NamedNumbers facts;
  Affine functions = in_row_space(design, context, [&](const Design& tall) {
    const LeastSquaresSolution solution(tall, context);
    if (training.outputs.facts) {
      facts = regression_facts(tall, solution.functions, solution.coefficient_count(), context,
                               solution.leverages(context));
    }
    return solution.functions;
  });
  return std::make_unique<LinearFit>(std::move(functions), design.terms().basis, training, std::move(facts));
}

void LeastSquares::folds(std::span<const LeastSquares* const> models, const Folds& folds, const CellSink& cells,
                         const Context& context) {
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    const Expansion& expansion = models[setting]->expansion_;
    // Without a given period, each split takes its own from its training rows, so the splits share no fit.
    if (expansion.trigonometric && expansion.period == 0) continue;
    const Design design(folds.data, expansion);
    if (is_wide(design)) continue;
    const LeastSquaresSolution whole(design, context);
    if (whole.reduced.rank_is_clear()) put_least_squares_folds(whole, setting, folds, cells, context);
  }
}

}  // namespace foldwise::linear
