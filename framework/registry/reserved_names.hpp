#pragma once

#include <string_view>

namespace foldwise {

/// Whether Foldwise 1.0 bundled a component of that kind and name. No outside component can have such a name. Any other
/// name may already belong to a user's plugin, so a bundled component with that name can be shadowed.
bool is_reserved_name(std::string_view kind, std::string_view name);

}  // namespace foldwise
