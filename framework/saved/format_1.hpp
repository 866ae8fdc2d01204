// Model format 1, which release 1.0 wrote. It is frozen, so it has structs of its own and shares no code with the
// workers' protocol. When the program's structs change, only the conversions in format_1.cpp follow them.
#pragma once

#include <map>

#include "saved/format_1_layout.hpp"
#include "saved/model_file.hpp"

namespace foldwise::format_1 {

/// `read` and `write` handle the sections, which are what follows a file's header. `read` throws InvalidInput if a
/// section is absent, unknown, repeated or cut short.
ModelFile read(std::string_view sections);
std::string write(const ModelFile& file);

/// The content of each section, by its name.
using Sections = std::map<std::string, std::string>;

/// The two halves of `read`, for format 2. `take_model` removes the six sections of format 1, and leaves any others.
Sections sections_by_name(std::string_view bytes);
ModelFile take_model(Sections& sections);

/// Conversions of the structs that format 2 reuses.
StoredComponent stored(const ModelFile::Named& named);
ModelFile::Named restored(const StoredComponent& component);
StoredFeature stored(const Feature& feature);
Feature restored(const StoredFeature& feature);
std::vector<StoredOneHot> stored(const std::vector<Preprocessing::OneHot>& one_hots);
std::vector<Preprocessing::OneHot> restored(const std::vector<StoredOneHot>& one_hots);

}  // namespace foldwise::format_1
