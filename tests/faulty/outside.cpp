// Sound components of an outside author: one that shows what it is given, and one with a name that is also bundled.
#include <foldwise/plugin.hpp>

namespace outside {

using namespace foldwise;

/// Predicts `add` plus `times` the cell of one column, and -1 for a NaN or for a column that is not there.
struct Echo : Model {
  struct Reader : Fitted {
    Reader(Index place, double factor, double term) : column(place), times(factor), add(term) {}

    void predict(const Matrix& features, const PredictionBuffers& out, const Context& /*context*/) override {
      for (Index row = 0; row < features.rows; ++row)
        out.values[row] =
            column >= features.columns || std::isnan(features(row, column)) ? -1 : add + times * features(row, column);
    }
    void save(ByteWriter& /*state*/) const override {}

    Index column;
    double times;
    double add;
  };

  static Description describe() {
    return {.name = "echo",
            .summary = "Repeats a cell",
            .capabilities = can::regression | can::gaps | can::categories | can::unscaled | can::scattered_rows,
            .parameters = {{.name = "column", .type = ParameterType::integer, .default_value = "0"},
                           {.name = "times", .default_value = "1"},
                           {.name = "add", .default_value = "0"}}};
  }

  static std::vector<std::string> portfolio(const DataSummary& /*data*/) {
    return {"column=0:times=1:add=0,1,2", "column=1:times=2:add=0,1,2"};
  }

  explicit Echo(const Setting& setting)
      : reader(setting.integer("column"), setting.real("times"), setting.real("add")) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    return std::make_unique<Reader>(reader);
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& /*state*/, const Context& /*context*/) const override {
    return std::make_unique<Reader>(reader);
  }

  static void path(std::span<const Echo* const> models, const TrainingSet& /*training*/, const Matrix& /*test*/,
                   const CellSink& /*put*/, const Context& context) {
    context.warn("path was given " + std::to_string(models.size()) + " settings");
  }

  Reader reader;
};

struct Seven : RowLoss<Seven> {
  static Description describe() { return {.name = "pinball", .summary = "Always 7", .capabilities = can::regression}; }
  static double loss(double /*target*/, const Prediction& /*prediction*/) { return 7; }
};

}  // namespace outside

FOLDWISE_PLUGIN(outside::Echo, outside::Seven)
