// Model format 1, which release 1.0 wrote. It is frozen: it has its own structs and its own bytes, and shares neither
// with the workers' protocol. When the program's structs change, only the conversions in format_1.cpp follow them.
#pragma once

#include "saved/model_file.hpp"

namespace foldwise::format_1 {

/// The most columns that one category is encoded into.
inline constexpr Index widest_category = 51;

/// Both are of the sections, which follow the signature, the format and the checksum. Reading throws InvalidInput if a
/// section is absent, unknown, repeated or cut short.
ModelFile read(std::string_view sections);
std::string write(const ModelFile& file);

}  // namespace foldwise::format_1
