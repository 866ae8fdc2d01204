// The studies that fw_study can name.
#pragma once

#include "api/c/handles.hpp"
#include "api/c/json_options.hpp"

namespace foldwise {

/// What a study is run with.
struct StudyCall {
  const Registry& registry;
  const Dataset* data;  ///< Null unless the study takes some.
  const OptionValues& options;
};

struct NamedStudy {
  enum class Rows { needed, optional, none };

  std::string_view name;
  Takers takers;
  Rows rows;
  std::string_view operand;  ///< The key of what the command takes without an option's name, if anything.
  fw_result (*run)(const StudyCall& call);
};

/// Throws InvalidInput.
const NamedStudy& study_named(const char* name);

}  // namespace foldwise
