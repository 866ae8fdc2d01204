// What the front ends make of the options, for the studies whose structs are not filled in directly.
#pragma once

#include "options/option.hpp"

namespace foldwise {

/// The assessed columns are the features. Unless the user `chose_missing`, they may have no gaps. Throws InvalidInput.
Roles roles_to_assess(const OptionValues& options, bool chose_missing);

/// Throws InvalidInput.
ShatterOptions shatter_options(const OptionValues& options);

}  // namespace foldwise
