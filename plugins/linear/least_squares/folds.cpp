#include "folds.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "../core/decision.hpp"

namespace foldwise::linear {
namespace {

class LeastSquaresFolds {
 public:
  LeastSquaresFolds(const LeastSquaresSolution& whole, const Folds& folds, const Context& context)
      : whole_(whole),
        folds_(folds),
        context_(context),
        orthonormal_(whole.orthonormal_functions()),
        fitted_(whole.functions.on(whole.design.terms(), whole.design.all(), context)) {
    const auto tests_one_row = [](const Split& split) { return split.test.size() == 1; };
    if (std::any_of(folds.splits.begin(), folds.splits.end(), tests_one_row)) leverages_ = whole.leverages(context);
  }

  void put_all(Index setting, const CellSink& cells) const {
    for_each_split(std::ssize(folds_.splits), context_, [&](Index split) {
      const Indices& test = folds_.splits[split].test;
      if (test.size() == 1) return put_one_row(test[0], setting, split, cells);
      if (const std::optional<Affine> functions = without(Selection::of(test))) {
        Cells{cells, folds_.data, {&setting, 1}, split}.put(*functions, whole_.design.terms(), Selection::of(test),
                                                            context_);
      }
    });
  }

 private:
  [[nodiscard]] double residual(Index row, Index output) const {
    return whole_.design.target(row, output) - fitted_.at(row, output);
  }

  /// Allen (1974): the held-out residual is e / (1 - h).
  void put_one_row(Index row, Index setting, Index split, const CellSink& cells) const {
    const double leverage = leverages_[row];
    if (1 - leverage < least_training_share) return;
    arma::rowvec outputs = fitted_.row(row);
    for (Index output = 0; output < whole_.design.outputs(); ++output) {
      outputs[output] -= leverage / (1 - leverage) * residual(row, output);
    }
    PredictionStore store = PredictionStore::with_room(1, folds_.data.rows.class_count(), folds_.data.outputs);
    publish(outputs.memptr(), 1, store.buffers());
    cells(setting, split, store.view());
  }

  [[nodiscard]] std::optional<Affine> without(const Selection& test) const {
    const Index size = orthonormal_.count();
    const arma::mat products = test_products(test);
    const std::optional<Factor> training = Factor::of(arma::eye(size, size) - rectangle(products, 0, 0, size, size));
    if (!training || training->inverse_diagonal().max() * least_training_share > 1) return std::nullopt;
    const arma::mat move = training->solve(rectangle(products, 0, size, size, whole_.design.outputs()));
    Affine functions = whole_.functions;
    functions.slopes -= orthonormal_.slopes * move;
    functions.levels -= orthonormal_.levels * move;
    return functions;
  }

  /// The upper triangle of [Z e]' W [Z e].
  [[nodiscard]] arma::mat test_products(const Selection& test) const {
    const Design& design = whole_.design;
    const Index size = orthonormal_.count();
    const Index width = size + design.outputs();
    return sum_parts(test, width, context_, [&](const Selection& part) {
      arma::mat products(width, width);
      for_each_block(part, context_, [&](const Selection& block) {
        arma::mat records(width, block.count, arma::fill::none);
        records.head_rows(size) = orthonormal_.on_block(design.terms(), block).t();
        for (Index index = 0; index < block.count; ++index) {
          for (Index output = 0; output < design.outputs(); ++output) {
            records.at(size + output, index) = residual(block[index], output);
          }
          records.col(index) *= std::sqrt(design.rows().weight(block[index]));
        }
        add_outer_products(products, records, block.count);
      });
      return products;
    });
  }

  const LeastSquaresSolution& whole_;
  const Folds& folds_;
  const Context& context_;
  Affine orthonormal_;
  arma::mat fitted_;
  std::vector<double> leverages_;
};

}  // namespace

void put_least_squares_folds(const LeastSquaresSolution& whole, Index setting, const Folds& folds,
                             const CellSink& cells, const Context& context) {
  LeastSquaresFolds(whole, folds, context).put_all(setting, cells);
}

}  // namespace foldwise::linear
