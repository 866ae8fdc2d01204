#pragma once

#include "../core/linear_model.hpp"
#include "../core/seconds.hpp"

namespace foldwise::linear {

/// `ridge`: minimizes RSS + lambda |w|^2, with a free intercept. On centred data, w = (X'WX + lambda I)^-1 X'Wy.
class Ridge : public LinearModel {
 public:
  static Description describe();
  static StandardErrors standard_errors(const Fitted& /*fitted*/) {
    return {
        .remarks = {
            "A penalty biases coefficients, so ridge gives no standard errors. For numbers, the model linear does."}};
  }
  explicit Ridge(const Setting& setting) : lambda_(setting.real("lambda")) {}
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

  /// Solves for every lambda from one pass over the training rows. Sparse rows with many columns are solved
  /// iteratively instead, from the strongest penalty to the weakest.
  static void path(std::span<const Ridge* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& cells, const Context& context);

  /// Solves for every lambda and every split from sums over all the rows; see folds.hpp.
  static void folds(std::span<const Ridge* const> models, const Folds& folds, const CellSink& cells,
                    const Context& context);
  static constexpr bool merges_columns = true;

  static std::vector<double> search(std::string_view parameter, const DataSummary& data);

  static double seconds(std::span<const Ridge* const> models, const fw_fit_size& size) noexcept {
    return ridge_seconds(numerics::Work(size), static_cast<double>(models.size()));
  }

 private:
  double lambda_;
};

}  // namespace foldwise::linear
