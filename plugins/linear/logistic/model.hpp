#pragma once

#include "../core/linear_model.hpp"
#include "../core/seconds.hpp"

namespace foldwise::linear {

/// `logistic`: minimizes the summed log loss + lambda (l1 |w|_1 + (1 - l1) |w|^2 / 2), with free intercepts. Two
/// classes share one weight vector, and more have one each (the multinomial model). The methods are in elastic.hpp if
/// l1 is above 0, in ../newton/solver.hpp for sparse rows with many columns, and otherwise in solver.hpp.
class Logistic : public LinearModel {
 public:
  static Description describe();
  static StandardErrors standard_errors(const Fitted& fitted) {
    return dynamic_cast<const LinearFit&>(fitted).standard_errors();
  }
  explicit Logistic(const Setting& setting);
  [[nodiscard]] bool takes_sparse() const noexcept { return true; }
  [[nodiscard]] double lambda() const { return lambda_; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;

  /// For each l1, solves from the strongest penalty to the weakest with warm starts. It stops at the first penalty
  /// whose scores might depend on its start, and leaves the remaining cells to plain fits.
  static void path(std::span<const Logistic* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& cells, const Context& context);

  static std::vector<double> search(std::string_view parameter, const DataSummary& data);

  static double seconds(std::span<const Logistic* const> models, const fw_fit_size& size) noexcept {
    return logistic_seconds(numerics::Work(size), static_cast<double>(models.size()));
  }

 private:
  double lambda_;
  double l1_;
};

}  // namespace foldwise::linear
