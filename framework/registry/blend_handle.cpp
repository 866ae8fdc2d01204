#include "registry/blend_handle.hpp"

#include <numeric>

#include "registry/guarded_call.hpp"

namespace foldwise {

std::vector<double> BlendHandle::weigh(const BlendMembers& members, const Context& context) const {
  const fw_rows rows = bridge::to_c(members.rows);
  const bridge::PointerArray<fw_predictions> predictions(members.predictions,
                                                         [](const Predictions& one) { return bridge::to_c(one); });
  const fw_members given{sizeof(fw_members),         &rows,
                         predictions.data(),         predictions.count(),
                         members.loss.c_component(), members.loss.c_instance()};
  const auto* table = component().query<fw_model_blend>(FW_MODEL_BLEND);
  std::vector<double> weights(members.predictions.size(), undefined);
  guarded_call(component(), context, [&] { return table->weigh(instance().c(), context.c(), &given, weights.data()); });

  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (!(std::abs(total - 1) < 1e-10) || std::ranges::min(weights) < 0)
    throw Breach(component(), "gave weights that are negative or do not sum to 1");
  return weights;
}

}  // namespace foldwise
