#include "cli/manual_page.hpp"

#include <fmt/format.h>

#include <foldwise/host/version.hpp>
#include <utility>

#include "options/table.hpp"

namespace foldwise::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
foldwise \- choose a model for a table, and estimate its error on new data
.SH SYNOPSIS
.B foldwise
.I COMMAND
.RI [ OPERAND ]...
.RI [ OPTION ]...
.SH DESCRIPTION
Foldwise tunes several models under nested cross-validation, gives each error a confidence interval,
tests the differences, and keeps the winner for predicting new rows.
It reads CSV, xlsx, ARFF and LIBSVM files.
Results go to standard output, and notes, warnings and errors to standard error.
.PP
To compare the default models on a table, and then apply the winner:
.PP
.EX
foldwise compare houses.csv \-\-target price \-\-out run
foldwise predict run/model.fwm new.csv
.EE
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
0
The command succeeded.
.TP
1
The work failed: for example, no model could be fitted, or a plugin failed a check.
.TP
2
The data or an option cannot be used. The message names the cause.
.TP
130
The command was interrupted.
.SH ENVIRONMENT
.TP
.B FOLDWISE_PLUGIN_PATH
Further plugins, or folders of them, separated by colons.
.TP
.B XDG_DATA_HOME
Plugins are also loaded from foldwise/plugins in this folder, which is \(ti/.local/share unless it is set.
.TP
.B NO_COLOR
If it is not empty, the output has no colours.
.SH SEE ALSO
.B foldwise plugin list
names every model, loss and other method.
The full manual is installed in share/doc/foldwise; start with walkthrough.md.
)";

/// Text that roff prints as it is. A hyphen stays one that a shell accepts, and \& keeps a leading dot from being read
/// as a request.
std::string roff_text(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string{letter};
  return escaped;
}

std::string command_entry(const Command& command) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n.br\nExample: foldwise {} {}\n", command.name,
                     roff_text(command.operands), roff_text(command.summary), command.name, roff_text(command.example));
}

std::string option_entry(const Option& option, const std::vector<std::string>& command_names) {
  return fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}\n.br\nFor {}.\n", roff_text(option.name),
                     roff_text(option.value), roff_text(help_line(option)), fmt::join(command_names, ", "));
}

std::string options_by_section(const std::vector<Command>& commands) {
  std::string text = ".SH OPTIONS\nWhere a number is shown as the value of an option, it is the default.\n";
  std::string_view section;
  for (const Option& option : option_table) {
    std::vector<std::string> command_names;
    for (const Command& command : commands) {
      if ((option.takers & command.taker) != 0) command_names.emplace_back(command.name);
    }
    if (command_names.empty()) continue;
    if (std::exchange(section, option.section) != option.section) text += ".SS\n" + roff_text(section) + '\n';
    text += option_entry(option, command_names);
  }
  return text;
}

}  // namespace

std::string manual_page(const std::vector<Command>& commands) {
  std::string page =
      fmt::format(".TH FOLDWISE 1 \"\" \"Foldwise {}\"\n.nh\n.ad l\n{}.SH COMMANDS\n", version(), opening);
  for (const Command& command : commands) page += command_entry(command);
  return page + options_by_section(commands) + std::string(closing);
}

}  // namespace foldwise::cli
