#pragma once

#include <foldwise/standard_errors.hpp>

#include "log_rate.hpp"

namespace foldwise::glm {

/// Writes each row's exposure times its rate.
void write_means(const LogRate& log_rate, const CentredRows& features, const Eigen::VectorXd& log_exposures,
                 std::span<double> means);

struct FittedGlm final : Fitted {
  std::string exposure;  ///< The name of its column, or empty. It is part of the setting, and so is not saved.
  Eigen::VectorXd centre;
  LogRate log_rate;
  NamedNumbers known_facts;
  NamedNumbers known_coefficients;
  StandardErrors known_errors;

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override;
  [[nodiscard]] NamedNumbers facts() const override { return known_facts; }
  [[nodiscard]] NamedNumbers coefficients() const override { return known_coefficients; }
  void save(ByteWriter& state) const override;
  static FittedGlm read(const SavedState& saved, std::string exposure);
};

}  // namespace foldwise::glm
