// The command line and --config, read through the table of options with Boost.Program_options.
#pragma once

#include <foldwise/errors.hpp>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace foldwise::cli {

/// What was typed for one command.
class Arguments {
 public:
  /// Options on the command line take the place of the same ones in the file of --config. Throws InvalidInput for what
  /// cannot be meant.
  Arguments(const std::vector<std::string>& words, const Command& command);

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  [[nodiscard]] const OptionValues& values() const { return values_; }
  /// The operands and the values that name a component.
  [[nodiscard]] const std::vector<std::string>& specs() const { return specs_; }
  /// Whether the option was given, for the few whose default depends on the command.
  [[nodiscard]] bool has(std::string_view name) const;
  /// An equivalent command line, with the options of the --config file written out.
  [[nodiscard]] const std::vector<std::string>& spelled_out() const { return spelled_out_; }

 private:
  [[nodiscard]] const Option& option_named(const std::string& name) const;
  void take(const Option& option, const std::string& value);
  void read_config();

  std::vector<const Option*> options_;
  bool prints_csv_;
  std::vector<const Option*> given_;
  std::vector<std::string> operands_;
  std::vector<std::string> specs_;
  std::vector<std::string> spelled_out_;
  OptionValues values_;
};

/// The command's options, under their headings.
std::string help_text(Takers command);

}  // namespace foldwise::cli
