#include <algorithm>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct Constant : Fitted {
  explicit Constant(double level) : value(level) {}

  void predict(const Matrix& /*features*/, const PredictionBuffers& out, const Context& /*context*/) override {
    std::fill(out.values.begin(), out.values.end(), value);
  }
  void save(ByteWriter& state) const override { state.write(value); }

  double value;
};

struct MyModel : Model {
  static Description describe() {
    return {.name = "@NAME@",
            .summary = "Predicts the mean of the targets, scaled toward zero",
            .capabilities = can::regression | can::weights,
            .parameters = {{.name = "keep",
                            .summary = "The share of the mean to keep",
                            .range = {0, 1},
                            .default_search = "0.5,0.9,1",
                            .simpler = Simpler::lower}}};
  }

  explicit MyModel(const Setting& setting) : keep(setting.real("keep")) {}

  std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    return std::make_unique<Constant>(keep * training.rows.mean(training.rows.targets));
  }
  std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    return std::make_unique<Constant>(ByteReader(state.bytes).read<double>());
  }

  double keep;
};

FOLDWISE_PLUGIN(MyModel)
