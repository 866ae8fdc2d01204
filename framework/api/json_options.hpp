#pragma once

#include "options/option.hpp"

namespace foldwise {

/// The options of a C function: a JSON object whose keys are the keywords of the options that `takers` take. `text` may
/// be null. Throws InvalidInput for an unknown key, or a value of the wrong type.
OptionValues options_from_json(const char* text, Takers takers);

}  // namespace foldwise
