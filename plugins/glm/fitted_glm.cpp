#include "fitted_glm.hpp"

#include <algorithm>
#include <cmath>

#include "../numerics/state.hpp"
#include "likelihood.hpp"

namespace foldwise::glm {

void write_means(const LogRate& log_rate, const CentredRows& features, const Eigen::VectorXd& log_exposures,
                 std::span<double> means) {
  // Eigen's exp rounds differently in the tail of an array, so a prediction would depend on the row's position.
  const Eigen::VectorXd scores = log_exposures + log_rate.on(features);
  std::transform(scores.begin(), scores.end(), means.begin(), [](double score) { return std::exp(score); });
}

void FittedGlm::predict(const Matrix& features, const PredictionBuffers& predictions, const Context& /*context*/) {
  write_means(log_rate, {features, centre}, log_exposures(features, exposure), predictions.values);
  if (!as_eigen(predictions.values).allFinite())
    throw Failure("a row is so far from the training rows that its mean overflows");
}

void FittedGlm::save(ByteWriter& state) const {
  numerics::write_entries(state, centre);
  numerics::write_entries(state, log_rate.slopes);
  state.write(log_rate.level);
}

FittedGlm FittedGlm::read(const SavedState& saved, std::string exposure) {
  ByteReader state(saved.bytes);
  FittedGlm fitted;
  fitted.exposure = std::move(exposure);
  fitted.centre = numerics::read_entries<Eigen::VectorXd>(state, saved.column_count);
  fitted.log_rate.slopes = numerics::read_entries<Eigen::VectorXd>(state, saved.column_count);
  fitted.log_rate.level = numerics::read_finite(state);
  ByteReader::require(state.remaining() == 0 && saved.class_count == 0);
  return fitted;
}

}  // namespace foldwise::glm
