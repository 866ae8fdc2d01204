#pragma once

#include <string>
#include <vector>

#include "options/option.hpp"

namespace foldwise::cli {

class Invocation;

struct Command {
  const char* name;
  const char* operands;  ///< "DATA", "FILE DATA", or "RESULT.json..." for one or more.
  const char* summary;
  const char* example;
  Takers taker;  ///< It takes the options whose rows have this bit.
  int (*run)(Invocation& invocation);
  /// The kind of component that its operand names, for completion; or `any_kind`.
  std::string_view operand_kind{};
};

inline constexpr std::string_view any_kind = "*";

/// Defined in commands/, and listed in main.cpp.
Command compare_command();
Command explain_command();
Command tune_command();
Command fit_command();
Command predict_command();
Command split_command();
Command assess_command();
Command rank_command();
Command curve_command();
Command simulate_command();
Command bound_command();
Command shatter_command();
Command inspect_command();
std::vector<Command> plugin_commands();

}  // namespace foldwise::cli
