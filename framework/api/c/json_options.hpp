// The options of a C function: a JSON object whose keys are the keywords of the options that `takers` take. The text
// may be null. These functions throw InvalidInput for an unknown key, or a value of the wrong type.
#pragma once

#include <nlohmann/json.hpp>

#include "options/option.hpp"

namespace foldwise {

OptionValues options_from_json(const char* text, Takers takers);

struct HandleOptions {
  OptionValues values;
  nlohmann::json of_columns;  ///< Those of the given options that are about the columns or the file, by their keywords.
};

/// Reads the options of a command for the handle API. `operand`, unless it is empty, is the key of what the command
/// takes without an option's name, and must be given.
HandleOptions handle_options_from_json(const char* text, Takers takers, std::string_view operand = {});

ReadOptions read_options_from_json(const char* text);

}  // namespace foldwise
