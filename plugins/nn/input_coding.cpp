#include "input_coding.hpp"

#include <algorithm>
#include <cmath>

#include "../numerics/simd.hpp"
#include "../numerics/state.hpp"

namespace foldwise::nn {
namespace {

using SortedColumns = std::vector<std::vector<double>>;

/// The sorted values of each column, from at most 2,000 evenly spaced rows. That is enough to place the quantiles.
SortedColumns sorted_columns(const Matrix& features) {
  const Index count = std::min<Index>(features.rows, 2'000);
  SortedColumns columns(features.columns, std::vector<double>(count));
  for (Index place = 0; place < count; ++place) {
    const std::span<const double> row = features.row(place * features.rows / count);
    for (Index column = 0; column < features.columns; ++column) columns[column][place] = row[column];
  }
  for (std::vector<double>& values : columns) std::sort(values.begin(), values.end());
  return columns;
}

/// The quantile at the level part / parts, rounded down to one of the values.
double quantile(std::span<const double> sorted, Index part, Index parts) {
  return sorted[(std::ssize(sorted) - 1) * part / parts];
}

/// The interquartile range, or the standard deviation if the middle half of the values are equal.
double spread(std::span<const double> sorted, double deviation) {
  const double range = quantile(sorted, 3, 4) - quantile(sorted, 1, 4);
  return range > 1e-9 * deviation ? range : deviation;
}

/// Shares `total` ramps equally among the columns. The knots are quantiles of a column's distinct values, so a column
/// that is mostly 0 still gets its full share. A column of two values gets none, since its one ramp would duplicate it.
std::vector<Ramp> ramps_of(const SortedColumns& columns, Index total) {
  SortedColumns distinct = columns;
  for (std::vector<double>& values : distinct) values.erase(std::unique(values.begin(), values.end()), values.end());
  const auto takes_ramps = [](const std::vector<double>& values) { return values.size() > 2; };
  const Index share = total / std::max<Index>(std::count_if(distinct.begin(), distinct.end(), takes_ramps), 1);
  std::vector<Ramp> ramps;
  for (Index column = 0; column < std::ssize(distinct); ++column) {
    const std::vector<double>& values = distinct[column];
    const Index count = takes_ramps(values) ? std::min({share, Ramp::most_for_a_column, std::ssize(values) - 1}) : 0;
    for (Index ramp = 0; ramp < count; ++ramp) {
      const double low = quantile(values, ramp, count);
      const double slope = 1 / (quantile(values, ramp + 1, count) - low);
      if (std::isnormal(slope)) ramps.push_back({column, low, slope});
    }
  }
  return ramps;
}

Clip clip_of(const SortedColumns& columns, const Eigen::VectorXd& deviations, double limit) {
  Clip clip{Eigen::VectorXd(deviations.size()), Eigen::VectorXd(deviations.size())};
  for (Index column = 0; column < deviations.size(); ++column) {
    const double slope = 1 / (limit * spread(columns[column], deviations[column]));
    clip.medians[column] = quantile(columns[column], 1, 2);
    clip.slopes[column] = std::isfinite(slope) ? slope : 0;
  }
  return clip;
}

/// Centres the clipped columns, and gives them the standard deviations that the inputs would have without the clip.
void standardize_clipped(InputCoding& coding, const Matrix& features, const Eigen::ArrayXd& deviations) {
  Eigen::ArrayXf clipped(features.columns);
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(features.columns);
  Eigen::ArrayXd squares = sums;
  for (Index row = 0; row < features.rows; ++row) {
    coding.clip.apply(features.row(row), clipped.data());
    sums += clipped.cast<double>();
    squares += clipped.cast<double>().square();
  }
  coding.means = sums / static_cast<double>(features.rows);
  // The clipped values are centred on their median, so this difference loses little to cancellation.
  const Eigen::ArrayXd variances = squares / static_cast<double>(features.rows) - coding.means.array().square();
  coding.factors = (variances > 0).select(deviations.min(1.0) / variances.sqrt(), 0.0);
}

}  // namespace

void Clip::apply(std::span<const double> features, float* clipped) const {
  constexpr double saturated = 1e6;  // Its square is finite in single precision.
  Eigen::Map<Eigen::ArrayXf> values(clipped, medians.size());
  values = ((as_eigen(features) - medians).array() * slopes.array()).min(saturated).max(-saturated).cast<float>();
  // Eigen's vector square root rounds unlike its scalar one, and the array's alignment decides which it uses where.
  Index at = 0;
  for (; at + numerics::lanes <= values.size(); at += numerics::lanes) {
    const numerics::Floats some = numerics::load(clipped + at);
    numerics::store(clipped + at, some / xsimd::sqrt(1.0F + some * some));
  }
  for (; at < values.size(); ++at) clipped[at] /= std::sqrt(1 + clipped[at] * clipped[at]);
}

InputCoding InputCoding::of(const Matrix& features, const InputOptions& options) {
  InputCoding coding{.means = numerics::column_means(features)};
  const Eigen::VectorXd deviations = numerics::column_variances(features, coding.means).cwiseSqrt();
  const Eigen::VectorXd shrinkage = deviations.cwiseMax(1.0).cwiseInverse();
  coding.factors = shrinkage;
  if (options.is_on()) {
    if (!deviations.allFinite()) throw Failure("the features are too large to standardize; rescale them");
    const SortedColumns columns = sorted_columns(features);
    if (options.clip > 0) coding.clip = clip_of(columns, deviations, options.clip);
    coding.ramps = ramps_of(columns, options.ramps);
  }
  if (coding.clip.is_on()) standardize_clipped(coding, features, deviations);
  coding.penalty_factors = Eigen::VectorXd::Ones(coding.input_count());
  coding.penalty_factors.head(features.columns) = shrinkage.cwiseAbs2();
  return coding;
}

void InputCoding::encode(std::span<const double> features, float* inputs) const {
  const auto standardize = [&](const auto* values) {
    for (Index column = 0; column < std::ssize(features); ++column) {
      inputs[column] = static_cast<float>((values[column] - means[column]) * factors[column]);
    }
  };
  if (clip.is_on()) {
    clip.apply(features, inputs);
    standardize(inputs);
  } else {
    standardize(features.data());
  }
  Eigen::Map<Eigen::ArrayXf> heights(inputs + features.size(), std::ssize(ramps));
  for (Index at = 0; at < heights.size(); ++at) {
    heights[at] = static_cast<float>((features[ramps[at].column] - ramps[at].low) * ramps[at].slope);
  }
  heights = heights.max(0.0F).min(1.0F) - 0.5F;
}

void InputCoding::save_shaping(ByteWriter& state) const {
  state.write(clip.medians.size());
  numerics::write_entries(state, clip.medians);
  numerics::write_entries(state, clip.slopes);
  state.write(std::ssize(ramps));
  for (const Ramp& ramp : ramps) {
    state.write(ramp.column);
    state.write(ramp.low);
    state.write(ramp.slope);
  }
}

void InputCoding::read_shaping(ByteReader& state) {
  const auto clipped_columns = state.read<Index>();
  ByteReader::require(clipped_columns == 0 || clipped_columns == means.size());
  clip = {numerics::read_entries<Eigen::VectorXd>(state, clipped_columns),
          numerics::read_entries<Eigen::VectorXd>(state, clipped_columns)};
  for (auto left = state.read<Index>(); left > 0; --left) {
    ramps.push_back({state.read<Index>(), numerics::read_finite(state), numerics::read_finite(state)});
    ByteReader::require(ramps.back().column >= 0 && ramps.back().column < means.size());
  }
}

}  // namespace foldwise::nn
