#pragma once

#include <foldwise/blend.hpp>

#include "registry/handles.hpp"

namespace foldwise {

/// Whether a model mixes the others of its study, and is never fitted itself.
inline bool is_blend(const Component& model) { return model.offers(FW_MODEL_BLEND); }

/// A blend's C table as the class that its author wrote.
class BlendHandle final : public Handle<Blend> {
 public:
  using Handle::Handle;

  /// Throws Breach for weights that are negative, or do not sum to 1.
  [[nodiscard]] std::vector<double> weigh(const BlendMembers& members, const Context& context) const override;
};

}  // namespace foldwise
