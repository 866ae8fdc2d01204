// Model format 2: the sections of format 1, and further ones that are written only if the model needs them.
//
// Sections are found by name, so a release can add one without a new format. The bytes of a section never change once
// it has been released; they follow the rules of format_1_layout.hpp.
#pragma once

#include "saved/model_file.hpp"

namespace foldwise::format_2 {

/// The sections that format 1 lacks and this model needs. If there are none, format 1 can hold it.
std::string further_sections(const ModelFile& file);

/// A section that this release does not know. To pass over it could change the predictions.
struct UnknownSection {
  std::string name;
};

/// Of all the sections. Throws InvalidInput if one is absent, repeated or cut short, and else may throw UnknownSection.
ModelFile read(std::string_view sections);

}  // namespace foldwise::format_2
