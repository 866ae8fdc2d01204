#pragma once

#include "../core/linear_model.hpp"

namespace foldwise::linear {

/// `linear`: minimizes the weighted sum of squared residuals by QR, on the features or on a Basis of them.
class LeastSquares : public LinearModel {
 public:
  static Description describe();
  static StandardErrors standard_errors(const Fitted& fitted) {
    return dynamic_cast<const LinearFit&>(fitted).standard_errors();
  }
  explicit LeastSquares(const Setting& setting) : expansion_(Expansion::from(setting)) {}
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

  /// Predicts every split from one fit to all the rows; see folds.hpp.
  static void folds(std::span<const LeastSquares* const> models, const Folds& folds, const CellSink& cells,
                    const Context& context);

 private:
  Expansion expansion_;
};

}  // namespace foldwise::linear
