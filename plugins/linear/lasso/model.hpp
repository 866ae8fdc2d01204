#pragma once

#include "../core/linear_model.hpp"
#include "../core/seconds.hpp"

namespace foldwise::linear {

/// `lasso`: minimizes RSS / 2 + lambda |w|_1, with a free intercept (Tibshirani 1996).
class Lasso : public LinearModel {
 public:
  static Description describe();
  static StandardErrors standard_errors(const Fitted& /*fitted*/) {
    return {.remarks = {"A penalty biases coefficients, so lasso gives no standard errors. The model linear does."}};
  }
  explicit Lasso(const Setting& setting) : lambda_(setting.real("lambda")) {}
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

  /// Solves from the strongest penalty to the weakest, each from the solution before. If the solution is not unique and
  /// the choice matters for the test rows, the cell is left to a plain fit.
  static void path(std::span<const Lasso* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& cells, const Context& context);

  /// The default search. Its values come from one fixed series (..., 10, 16, 25, 40, 63, 100, ...), so that training
  /// sets of similar size try the same ones.
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);

  static double seconds(std::span<const Lasso* const> models, const fw_fit_size& size) noexcept {
    return lasso_seconds(numerics::Work(size), static_cast<double>(models.size()));
  }

 private:
  double lambda_;
};

}  // namespace foldwise::linear
