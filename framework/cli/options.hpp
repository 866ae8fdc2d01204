// The options that commands share, and their meaning in the API.
#pragma once

#include <foldwise/foldwise.hpp>
#include <initializer_list>

#include "cli/arguments.hpp"

namespace foldwise::cli {

/// Each gives those of its options that are named, or all of them.
using Names = std::initializer_list<std::string_view>;
OptionGroup file_options();
OptionGroup column_options(Names only = {});
OptionGroup method_options(Names only = {});
OptionGroup run_options(Names only = {});

ReadOptions read_options_from(const Arguments& arguments);
Roles roles_from(const Arguments& arguments);
StudyOptions study_options_from(const Arguments& arguments);
RegistryOptions registry_options_from(const Arguments& arguments);

}  // namespace foldwise::cli
