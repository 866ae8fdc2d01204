#pragma once

#include <foldwise/standard_errors.hpp>

#include "likelihood.hpp"

namespace foldwise::glm {

/// `glm`: Poisson or gamma regression with a logarithmic link. The mean of a row is its exposure times exp(b + w'x).
class Glm final : public Model {
 public:
  static Description describe();
  static StandardErrors standard_errors(const Fitted& fitted);
  static std::vector<double> search(std::string_view parameter, const DataSummary& data);
  explicit Glm(const Setting& setting);
  static bool takes_sparse() noexcept { return true; }
  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override;
  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& context) const override;

  /// Fits the settings that share a family and an exposure by falling lambda, each warm-started from the one before.
  static void path(std::span<const Glm* const> models, const TrainingSet& training, const Matrix& test,
                   const CellSink& put, const Context& context);

  static double seconds(std::span<const Glm* const> models, const fw_fit_size& size) noexcept;

 private:
  [[nodiscard]] Likelihood likelihood_of(const TrainingSet& training) const;

  Family family_;
  double lambda_;
  std::string exposure_;  ///< The name of its column, or empty.
};

}  // namespace foldwise::glm
