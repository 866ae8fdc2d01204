// Users' own names, such as those of columns and sheets, as they are compared and as they are typed.
#pragma once

#include <string>
#include <string_view>

namespace foldwise {

/// With one blank in place of each run of blanks, tabs and line breaks, and none at either end.
std::string single_spaced(std::string_view name);

/// The value of an option in a piece of advice. It is in single quotes if a shell would otherwise split or expand it.
std::string as_argument(std::string_view value);

}  // namespace foldwise
