#pragma once

#include <list>

#include "registry/component.hpp"

namespace foldwise {

/// The message for a name that no component of that kind has. It suggests what may be meant: a name that is spelled
/// alike, a component that other tools call so, or one of another kind. It ends with the names to choose from.
std::string unknown_component(const std::list<Component>& components, std::string_view kind, std::string_view name);

}  // namespace foldwise
