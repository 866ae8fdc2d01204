#pragma once

#include <string_view>

namespace foldwise {

/// Whether Foldwise 1.0 bundled a component of that kind and name. No outside component has ever been able to have such
/// a name. Any other name may have been given to one before a later release bundled its own.
bool is_reserved_name(std::string_view kind, std::string_view name);

}  // namespace foldwise
