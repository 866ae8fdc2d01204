// An outside model that gives a standard error, rightly or wrongly.
#include <algorithm>
#include <cmath>
#include <foldwise/plugin.hpp>
#include <foldwise/standard_errors.hpp>

namespace sample_mean {

using namespace foldwise;

struct Mean : Fitted {
  void predict(const Matrix& /*features*/, const PredictionBuffers& out, const Context& /*context*/) override {
    std::ranges::fill(out.values, value);
  }
  [[nodiscard]] NamedNumbers coefficients() const override { return {{"intercept", value}}; }
  void save(ByteWriter& state) const override { state.write(value); }

  double value = 0;
  NamedNumbers errors;
};

struct SampleMean : Model {
  static Description describe() {
    return {
        .name = "sample-mean",
        .summary = "The mean of targets whose noise has the variance 1",
        .capabilities = can::regression,
        .parameters = {
            {.name = "fault", .type = ParameterType::choice, .choices = "none,name,sign", .default_value = "none"}}};
  }

  explicit SampleMean(const Setting& setting) : fault(setting.text("fault")) {}

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& /*context*/) const override {
    auto mean = std::make_unique<Mean>();
    mean->value = training.rows.mean(training.rows.targets);
    mean->errors = {
        {fault == "name" ? "level" : "intercept", (fault == "sign" ? -1 : 1) / std::sqrt(training.rows.count())}};
    return mean;
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& state, const Context& /*context*/) const override {
    auto mean = std::make_unique<Mean>();
    mean->value = ByteReader(state.bytes).read<double>();
    return mean;
  }

  static StandardErrors standard_errors(const Fitted& fitted) {
    return {dynamic_cast<const Mean&>(fitted).errors, {"The noise is taken to have the variance 1."}};
  }

  std::string fault;
};

}  // namespace sample_mean

FOLDWISE_PLUGIN(sample_mean::SampleMean)
