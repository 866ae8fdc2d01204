#include "robust.hpp"

#include "../numerics/state.hpp"
#include "../numerics/weighted_quantile.hpp"
#include "column_name.hpp"

namespace foldwise::steps {
namespace {

/// Holzmüller, Grinsztajn and Steinwart (2024). It is close to z between -1 and 1, and never leaves (-3, 3).
double smooth_clip(double z) {
  z = std::clamp(z, -1e100, 1e100);  // So that the square is finite.
  return z / std::sqrt(1 + z * z / 9);
}

struct RobustScale {
  ColumnName column{};
  double median = 0;
  double spread = 0;  ///< 0 if the column is constant.

  static RobustScale learn(const TrainingSet& training, Index column) {
    std::vector<numerics::Weighted<double>> cells;
    for (Index row = 0; row < training.features.rows; ++row) {
      const double cell = training.features(row, column);
      if (!std::isnan(cell)) cells.push_back({cell, training.rows.weight(row)});
    }
    RobustScale scale{ColumnName::of(training, column)};
    if (cells.empty()) return scale;

    const auto quantile = [&](double level) { return numerics::weighted_quantile<double>(cells, level); };
    scale.median = quantile(0.5);
    const auto [lowest, highest] = std::ranges::minmax(cells, {}, &numerics::Weighted<double>::value);
    const double rounding = 1e-14 * std::abs(scale.median);  // 0.1 + 0.2 and 0.3 count as equal.
    const double interquartile = quantile(0.75) - quantile(0.25);
    const double half_range = highest.value / 2 - lowest.value / 2;
    if (interquartile > rounding && std::isfinite(interquartile)) {
      scale.spread = interquartile;
    } else if (half_range > rounding) {
      scale.spread = half_range;
    }
    return scale;
  }

  [[nodiscard]] double scaled(double cell) const {
    if (std::isnan(cell)) return undefined;
    return spread > 0 ? smooth_clip((cell - median) / spread) : 0;
  }

  void save(ByteWriter& state) const {
    column.save(state);
    state.write(median);
    state.write(spread);
  }

  static RobustScale load(ByteReader& state) {
    return {ColumnName::load(state), numerics::read_finite(state), numerics::read_finite(state)};
  }
};

class RobustScaling final : public Transform {
 public:
  explicit RobustScaling(std::vector<RobustScale> scales) : scales_(std::move(scales)) {}

  /// The clip is not linear, so a coefficient cannot be given in the user's units. The new name says so.
  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (const RobustScale& scale : scales_) made.emplace_back(scale.column.part("robust")).scaled = true;
    return made;
  }

  NewRows apply(const Matrix& rows, const Context& /*context*/) override {
    NewRows scaled(rows.rows, rows.columns);
    for (Index row = 0; row < rows.rows; ++row) {
      for (Index column = 0; column < rows.columns; ++column)
        scaled(row, column) = scales_[column].scaled(rows(row, column));
    }
    return scaled;
  }

  void save(ByteWriter& state) const override {
    for (const RobustScale& scale : scales_) scale.save(state);
  }

 private:
  std::vector<RobustScale> scales_;
};

}  // namespace

Description Robust::describe() {
  return {.name = "robust",
          .summary = "Scales numbers by their median and quartiles, and tames outliers",
          .details =
              "With z = (x - median) / interquartile range, a cell becomes z / sqrt(1 + (z / 3)^2), which lies between "
              "-3 and 3 (Holzmueller, Grinsztajn and Steinwart 2024). If the quartiles are equal, half the range takes "
              "their place, and a constant column becomes 0. The quantiles are weighted. Gaps stay gaps.",
          .capabilities =
              can::regression | can::classification | can::weights | can::on_numbers | can::gaps | can::unscaled};
}

std::unique_ptr<Transform> Robust::fit(const TrainingSet& training, const Context& context) const {
  std::vector<RobustScale> scales(training.features.columns);
  context.parallel_for(std::ssize(scales), [&](Index column) {
    context.throw_if_cancelled();
    scales[column] = RobustScale::learn(training, column);
  });
  return std::make_unique<RobustScaling>(std::move(scales));
}

std::unique_ptr<Transform> Robust::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  return std::make_unique<RobustScaling>(load_each_column<RobustScale>(state, saved.column_count));
}

}  // namespace foldwise::steps
