// What the host checks before it trusts a plugin's structs. Each check throws InvalidInput with the fault.
#pragma once

#include <foldwise/abi/plugin.h>

namespace foldwise {

/// Letters, digits and . _ + -
bool is_component_name(const char* name);

/// Sizes, names and required functions.
void check_contract(const fw_plugin* plugin);
void check_contract(const fw_component* component);

}  // namespace foldwise
