#pragma once

#include "../core/linear_model.hpp"

namespace foldwise::linear {

/// `logistic`: minimizes the summed log loss + lambda |w|^2 / 2, with free intercepts. Two classes share one weight
/// vector, and more have one each (the multinomial model). The method is in solver.hpp.
class Logistic : public LinearModel {
 public:
  static Description describe();
  explicit Logistic(const Setting& setting) : lambda_(setting.real("lambda")) {}
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

  /// Solves from the strongest penalty to the weakest, each from the solution before. It stops at the first penalty
  /// whose scores might depend on that warm start, and leaves the remaining cells to plain fits.
  static void path(std::span<const Logistic* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& cells, const Context& context);

  static std::vector<double> search(std::string_view parameter, const DataSummary& data);

 private:
  double lambda_;
};

}  // namespace foldwise::linear
