// From the text that was typed for an option to the member that it sets.
#pragma once

#include "options/option.hpp"

namespace foldwise::cli {

/// Whether each use of the option adds to the field.
bool is_list(const OptionField& field);

/// Throws InvalidInput if the text is no value of the field's type.
void set_typed_value(const Option& option, const std::string& text, const OptionField& field);

}  // namespace foldwise::cli
