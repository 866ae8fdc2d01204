#pragma once

#include <algorithm>
#include <atomic>
#include <foldwise/plugin.hpp>

namespace faulty {

using namespace foldwise;

/// Takes everything as it is, and predicts the mean target. It has one fault of the user's choice, which is named for
/// the check that should find it.
struct RawModel : Model {
  struct Level : Fitted {
    Level(double level, bool minds_gaps) : value(level), trips_on_gaps(minds_gaps) {}

    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      for (Index row = 0; row < features.rows; ++row)
        out.values[row] = value + (trips_on_gaps && features.columns > 0 ? 0 * features(row, 0) : 0);
    }

    double value;
    bool trips_on_gaps;
  };

  static Description describe() {
    return {.name = "raw",
            .summary = "Goes wrong on what it declares",
            .capabilities = can::regression | can::gaps | can::categories | can::unscaled | can::scattered_rows,
            .parameters = {{.name = "fault", .type = ParameterType::text, .default_value = "none"}}};
  }

  static double seconds(std::span<const RawModel* const> models, const fw_fit_size& work) noexcept {
    const auto rows = static_cast<double>(work.rows);
    if (models.front()->fault == "time") return 1 / rows;
    return models.front()->fault == "endless-time" ? rows / static_cast<double>(work.columns) : 1e-9 * rows;
  }

  explicit RawModel(const Setting& setting) : fault(setting.text("fault")) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    const auto any_column = [&](const auto& test) { return std::ranges::any_of(training.columns, test); };
    double level = training.rows.mean(training.rows.targets);
    if (fault == "categories" && any_column([](const Column* one) { return one->level_count > 256; }))
      level = undefined;
    if (fault == "unscaled" && !training.columns.empty() && std::abs(training.row(0)[0]) > 1e3) level = infinity;
    if (fault == "scattered-rows" && training.features.values == nullptr) level += 1;
    if (fault == "losses" && training.loss && training.loss->objective().family == LossObjective::Family::quantile)
      level = undefined;
    const bool only_numbers = !any_column([](const Column* one) { return one->kind == FW_COLUMN_CATEGORY; });
    return std::make_unique<Level>(level, fault == "gaps" && only_numbers);
  }

  std::string fault;
};

enum class Flaw { unknown_parameter, out_of_range_when_large, changing };

/// A sound model with a portfolio that has that flaw.
template <Flaw TheFlaw>
struct BadPortfolio : Model {
  static Description describe() {
    return {.name = "portfolio" + std::to_string(static_cast<int>(TheFlaw)),
            .summary = "Has a faulty portfolio",
            .capabilities = can::regression,
            .parameters = {{.name = "size", .type = ParameterType::integer, .range = {0, 1e6}, .default_value = "1"}}};
  }

  static std::vector<std::string> portfolio(const DataSummary& data) {
    static std::atomic<int> calls = 0;
    if (TheFlaw == Flaw::unknown_parameter) return {"size=1", "sise=2"};
    return {"size=" + std::to_string(TheFlaw == Flaw::changing ? ++calls : data.rows)};
  }

  explicit BadPortfolio(const Setting& /*setting*/) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    return std::make_unique<RawModel::Level>(0, false);
  }
};

/// Saves version 2 of its state, which is in halves where version 1 was in wholes, and claims to save `Claimed`.
template <Index Claimed>
struct ClaimsVersion : Model {
  static constexpr Index state_version = 2;

  struct Level : RawModel::Level {
    explicit Level(double level) : RawModel::Level(level, false) {}
    void save(ByteWriter& state) const override { state.write(2 * value); }
  };

  static Description describe() {
    return {.name = "version" + std::to_string(Claimed), .summary = "Predicts 1", .capabilities = can::regression};
  }

  [[nodiscard]] Index oldest_state_version() const noexcept { return Claimed; }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    return std::make_unique<Level>(1);
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<Level>(ByteReader(state.bytes).read<double>() / (state.version == 2 ? 2 : 1));
  }
};

}  // namespace faulty
