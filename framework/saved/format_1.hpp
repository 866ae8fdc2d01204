// Model format 1, which release 1.0 wrote. It is frozen: it has its own structs and its own bytes, and shares neither
// with the workers' protocol. When the program's structs change, only the conversions in format_1.cpp follow them.
#pragma once

#include "saved/format_1_layout.hpp"
#include "saved/model_file.hpp"

namespace foldwise::format_1 {

/// Both are of the sections, which follow the signature, the format and the checksum. Reading throws InvalidInput if a
/// section is absent, unknown, repeated or cut short.
ModelFile read(std::string_view sections);
std::string write(const ModelFile& file);

/// The parts that later sections use as well.
StoredComponent stored(const ModelFile::Named& named);
ModelFile::Named restored(const StoredComponent& component);
StoredFeature stored(const Feature& feature);
Feature restored(const StoredFeature& feature);
std::vector<StoredOneHot> stored(const std::vector<Preprocessing::OneHot>& one_hots);
std::vector<Preprocessing::OneHot> restored(const std::vector<StoredOneHot>& one_hots);

}  // namespace foldwise::format_1
