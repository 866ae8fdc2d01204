#include "registry/blend.hpp"

#include <foldwise/bridge/component.hpp>

#include "defaults.hpp"

namespace foldwise {
namespace {

struct BlendEntry final : Model {
  static Description describe() {
    return {.name = defaults::blend,
            .summary = "Weighted mean of the other models",
            .details =
                "Mixes the numbers or the probabilities of the run's other models, or of the default line-up if it is "
                "named alone. The weights are chosen on the inner splits of each training set: 25 times over, the "
                "model that most lowers the error is added to the mixture (Caruana et al. 2004).",
            .capabilities = can::regression | can::classification | can::weights | can::probabilities};
  }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& /*training*/,
                                            const Context& /*context*/) const override {
    throw InvalidInput("a blend mixes the models of a study, and cannot be fitted by itself");
  }
};

}  // namespace

const fw_plugin* blend_plugin() { return bridge::plugin_of<BlendEntry>(); }

bool is_blend(const Component& model) { return model.bundled() && model.name() == defaults::blend; }

}  // namespace foldwise
