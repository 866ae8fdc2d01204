#pragma once

#include <foldwise/blend.hpp>

#include "registry/handles.hpp"

namespace foldwise {

/// Whether the model is a blend, which mixes the predictions of a study's other models and is never fitted itself.
inline bool is_blend(const Component& model) { return model.offers(FW_MODEL_BLEND); }

/// Calls a blend's C table through the SDK's C++ interface.
class BlendHandle final : public Handle<Blend> {
 public:
  using Handle::Handle;

  /// Throws Breach for weights that are negative, or do not sum to 1.
  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& context) const override;
};

}  // namespace foldwise
