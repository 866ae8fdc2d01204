// The model `blend` is the host's own, since it fits nothing but mixes the other models of a study. This is only its
// entry in the catalog, by which it is named, listed and described like any other.
#pragma once

#include "registry/component.hpp"

namespace foldwise {

const fw_plugin* blend_plugin();

/// False of an outside model that has taken the name.
bool is_blend(const Component& model);

}  // namespace foldwise
