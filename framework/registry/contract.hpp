// Validates a plugin's structs when it is loaded. Each check throws InvalidInput that names the fault.
#pragma once

#include <foldwise/abi/plugin.h>

namespace foldwise {

/// Whether the name is not empty, and has only ASCII letters, digits and the characters . _ + -
bool is_component_name(const char* name);

/// Checks the structs' sizes, the names, and that the required functions are set.
void check_contract(const fw_plugin* plugin);
void check_contract(const fw_component* component);

}  // namespace foldwise
