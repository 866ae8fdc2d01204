// Reads and writes model format 2, which format_2_layout.hpp specifies.
//
#pragma once

#include "saved/model_file.hpp"

namespace foldwise::format_2 {

/// The bytes of the sections that this model needs beyond those of format 1. Empty if format 1 can hold it.
std::string further_sections(const ModelFile& file);

/// Thrown for a section that this release does not know, since ignoring it could change the predictions.
struct UnknownSection {
  std::string name;
};

/// Reads the sections of both formats. Throws InvalidInput if one is missing, repeated or damaged. If the known ones
/// are intact but there are others, it throws UnknownSection.
ModelFile read(std::string_view sections);

}  // namespace foldwise::format_2
